//! Why a designed fleet works, from the account of its battles on the left.

use crate::why::{percent, plural};
use crate::{DesignWhy, FleetWhy, Weapon, WeaponWhy, Why};

/// A loss of the enemy's is worth telling from this share of its firepower.
const WORTH_TELLING: f64 = 0.1;

pub(super) fn reasons(why: &Why) -> Vec<String> {
    let [mine, enemy] = &why.fleets;
    [attack(mine), defense(enemy), roles(mine)].into_iter().flatten().collect()
}

fn attack(mine: &FleetWhy) -> Option<String> {
    let main = mine.weapons.iter().max_by(|a, b| a.damage.total_cmp(&b.damage)).filter(|main| main.damage > 0.0)?;
    let share = percent(main.damage / mine.total(|it| it.damage));
    let (lands, weapons) = (percent(main.hits / main.shots), plural(main.weapon));
    let merit = match main.weapon {
        Weapon::Torpedo => "They cannot be evaded and pass through shields".to_owned(),
        _ => {
            let whole = percent(main.damage / (main.damage + main.overkill + main.wrong_layer));
            format!("Point defense cannot stop them, their hits do {whole} of the most they could")
        }
    };
    Some(format!("Its {weapons} deal {share} of its damage. {merit}, and {lands} of them hit."))
}

fn defense(enemy: &FleetWhy) -> Option<String> {
    let firepower = enemy.total(|it| it.potential).max(1.0);
    let share = |lost: fn(&WeaponWhy) -> f64| enemy.total(lost) / firepower;
    let losses = [
        (share(|it| it.evaded * it.potential_per_shot()), "to evasion"),
        (share(|it| it.stopped * it.potential_per_shot()), "to point defense"),
        (share(|it| it.wrong_layer), "to layers that resist its weapons"),
        (share(|it| it.overkill), "to overkill"),
        (share(|it| it.at_wrecks * it.potential_per_shot()), "to shots at wrecks"),
    ];
    let told = losses.into_iter().filter(|(share, _)| *share >= WORTH_TELLING);
    let told: Vec<_> = told.map(|(share, cause)| format!("{} {cause}", percent(share))).collect();
    let wasted = percent(1.0 - share(|it| it.damage));
    (!told.is_empty()).then(|| format!("The enemy loses {wasted} of its firepower: {}.", told.join(", ")))
}

/// That some ships draw the fire while others do the damage.
fn roles(mine: &FleetWhy) -> Option<String> {
    let share = |design: &DesignWhy, figure: fn(&DesignWhy) -> f64| {
        design.cost() * figure(design) / mine.designs.iter().map(|it| it.cost() * figure(it)).sum::<f64>().max(1.0)
    };
    let shares =
        mine.designs.iter().map(|it| (it, share(it, |it| it.taken_per_cost), share(it, |it| it.dealt_per_cost)));
    let (screen, taken, dealt) = shares.max_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2)))?;
    (taken - dealt >= 0.2).then(|| {
        let (design, taken, rest) = (screen.design, percent(taken), percent(1.0 - dealt));
        format!("Its {design} ships draw {taken} of the damage, while the others deal {rest} of its own.")
    })
}
