def set_targets(mine, theirs):
    print(1 / (len(theirs.ships) - 1))
