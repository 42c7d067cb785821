//! How good Galaxy's searches are: a counter beside the best single-design fleet, and a long search against `meta`.

mod program;

use self::program::Program;

const ENEMIES: u32 = 8;
const META_SEEDS: u32 = 3;
/// The flags for the battles that judge a fleet.
const JUDGING: &str = "--left-computer admiral --right-computer admiral --seed 7";
/// Each class's letter, cost, weapon slots and defense slots under the standard rules.
const CLASSES: [(char, usize, usize, usize); 4] = [('F', 1, 1, 0), ('D', 2, 2, 1), ('C', 4, 3, 2), ('B', 8, 4, 3)];

fn main() {
    let program = Program::new();
    let singles = write_single_design_fleets(&program);
    println!("points kept, against   by the best of {} single designs   by a 10 s counter", singles.len());
    let mut gain = 0.0;
    for enemy in (1..=ENEMIES).map(|number| format!("random-{number}")) {
        let kept = |fleet: &str, battles| {
            let odds = program.report(&format!("galaxy odds {fleet} {enemy} --battles {battles} {JUDGING}"));
            odds["left_mean_cost"].as_f64().unwrap() * odds["left_chance"]["share"].as_f64().unwrap()
        };
        let mut ranked: Vec<_> = singles.iter().map(|fleet| (kept(fleet, 8), fleet)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let single = ranked[..5].iter().map(|(_, fleet)| kept(fleet, 1000)).fold(0.0, f64::max);
        program.report(&format!("galaxy design --against {enemy} --seconds 10 --seed 1 --out counter.txt"));
        let counter = kept("counter.txt", 1000);
        println!("{enemy:>20} {single:35.1} {counter:19.1}");
        gain += (counter - single) / f64::from(ENEMIES);
    }
    println!("the counter keeps {gain:+.1} points more on average");

    for seed in 1..=META_SEEDS {
        program.report(&format!("galaxy design --against meta --seconds 40 --seed {seed} --out counter.txt"));
        let odds = program.report(&format!("galaxy odds counter.txt meta --battles 10000 {JUDGING}"));
        let [wins, draws] = ["left_chance", "draw_chance"].map(|chance| odds[chance]["share"].as_f64().unwrap());
        println!("a 40 s design with seed {seed} takes {:.1}% from meta", 100.0 * (wins + draws / 2.0));
    }
}

/// A fleet of as many as fit of each fully equipped design. Returns the files' names.
fn write_single_design_fleets(program: &Program) -> Vec<String> {
    let mut files = Vec::new();
    for (class, cost, weapon_slots, defense_slots) in CLASSES {
        for weapons in choices("RLT", weapon_slots) {
            for defenses in choices("SAEP", defense_slots).iter().filter(|it| it.matches('E').count() <= 1) {
                let file = format!("{class}-{weapons}{defenses}.txt");
                program.write(&file, &format!("{class} {weapons}{defenses}\n").repeat(100 / cost));
                files.push(file);
            }
        }
    }
    files
}

/// Every way to fill the slots with these letters, whatever their order.
fn choices(letters: &str, slots: usize) -> Vec<String> {
    if slots == 0 {
        return vec![String::new()];
    }
    let mut all = Vec::new();
    for (place, first) in letters.char_indices() {
        all.extend(choices(&letters[place..], slots - 1).iter().map(|rest| format!("{first}{rest}")));
    }
    all
}
