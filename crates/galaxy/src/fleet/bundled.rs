use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::find_named;
use wardroom_core::{BadInput, Seed, Source};

use super::mix::MAX_FLEETS;
use super::refit::refitted;
use super::{Fleet, Loaded, Mix};
use crate::{Class, Rules};

/// A fleet, or a mix of fleets, that comes with the game.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Bundled {
    /// What users type to choose it.
    pub name: &'static str,
    /// What it is, in a line for menus.
    pub about: &'static str,
    /// Whether it is a [`Mix`](crate::Mix) of several fleets.
    pub is_mix: bool,
    /// The text of its file.
    #[serde(skip)]
    pub text: &'static str,
}

macro_rules! fleet {
    ($name:literal, $about:literal) => {
        Bundled {
            name: $name,
            about: $about,
            is_mix: false,
            text: include_str!(concat!("../../fleets/", $name, ".txt")),
        }
    };
}

/// Every bundled fleet.
pub const BUNDLED: &[Bundled] = &[
    fleet!("balanced", "some of every class and weapon: a place to start"),
    fleet!("swarm", "a hundred Fighters, which railguns and lasers can hardly hit"),
    fleet!("wolfpack", "Destroyers with torpedoes, which ignore evasion and shields"),
    fleet!("bulwark", "Battleships whose point defense stops every torpedo"),
    fleet!("phantoms", "Destroyers with thrusters and guns, as hard to hit as Fighters"),
    fleet!("lancers", "Cruisers with one of each weapon, behind point defense"),
    Bundled {
        name: "meta",
        about: "a mix of fleets that nothing beats by much; each battle draws one",
        is_mix: true,
        text: include_str!("../../fleets/meta.mix"),
    },
];

impl Bundled {
    /// The fleet itself under the standard rules, unless this is a mix.
    pub fn fleet(&self) -> Option<Fleet> {
        self.fleet_under(Rules::standard())
    }

    /// The fleet itself, refitted to these rules, unless this is a mix.
    pub(crate) fn fleet_under(&self, rules: &Rules) -> Option<Fleet> {
        Fleet::load_under(&Source::Named(self.name.to_owned()), rules).ok().map(|loaded| loaded.value)
    }
}

/// The name of a mix of random fleets.
const RANDOM: &str = "random";

pub(crate) fn is_random(source: &Source) -> bool {
    matches!(source, Source::Named(name) if name.trim().eq_ignore_ascii_case(RANDOM))
}

/// What a word names: something [`BUNDLED`], `random`, or one fleet of such a mix, like `meta-2`.
pub(super) fn load(typed: &str, rules: &Rules) -> Result<Loaded<Mix>, BadInput> {
    let name = typed.trim().to_ascii_lowercase();
    let whole = name.split_once('-').map_or(name.as_str(), |(whole, _)| whole);
    let unknown =
        |mend: String| BadInput::new(format!("there is no fleet file or bundled fleet named \"{typed}\"")).mend(mend);
    let mut notices = Vec::new();
    let mix = match find_named(BUNDLED, |bundled| bundled.name, whole) {
        Err(_) if whole == RANDOM => random_mix(rules),
        Err(names) => return Err(unknown(format!("give the path of a file, or one of: {names}, {RANDOM}"))),
        Ok(bundled) => {
            if !rules.is_standard() {
                notices.push(format!("{name} was made for the standard rules, and is refitted to these"));
            }
            refitted_mix(bundled.name, bundled.text, bundled.is_mix, rules)?
        }
    };
    if name == whole {
        return Ok(Loaded { value: mix, notices });
    }
    match mix.shares().iter().find(|share| share.fleet.name() == name) {
        Some(share) => Ok(Loaded { value: share.fleet.clone().into(), notices }),
        None if mix.shares().len() == 1 => Err(unknown(format!("give the path of a file, or {whole}"))),
        None => Err(unknown(format!("the fleets of {whole} are {whole}-1 to {whole}-{}", mix.shares().len()))),
    }
}

fn random_mix(rules: &Rules) -> Mix {
    let fleet = |number| Fleet { name: format!("{RANDOM}-{number}"), ..Fleet::random_under(Seed(number), rules) };
    Mix::new(RANDOM, (1..=MAX_FLEETS as u64).map(|number| (fleet(number), 1.0)).collect())
}

fn refitted_mix(name: &str, text: &str, is_mix: bool, rules: &Rules) -> Result<Mix, BadInput> {
    let standard = Mix::read(name, text, is_mix, Rules::standard())?.value;
    if rules.is_standard() {
        return Ok(standard);
    }
    let mut weighted = Vec::new();
    for share in standard.shares() {
        let ships = refitted(share.fleet.ships(), rules);
        weighted.push((Fleet::new_under(share.fleet.name(), ships, rules)?, share.weight));
    }
    Ok(Mix::new(name, weighted))
}

/// The text of the fleet file that a new entry starts with. The fleet is legal under these rules.
pub(crate) fn starter_fleet(rules: &Rules) -> String {
    let mix = refitted_mix("student", include_str!("../../starter/student.txt"), false, rules);
    let fleet = mix.expect("any rules allow a refitted fleet").shares()[0].fleet.clone();
    let classes = Class::ALL.map(|class| {
        let numbers = rules.class(class);
        let (cost, weapons, defenses) = (numbers.cost, numbers.weapon_slots, numbers.defense_slots);
        format!("#   {} {:<10}  {cost:>4}  {weapons:>7}  {defenses:>8}\n", class.letter(), class.name())
    });
    format!(
        "# One ship a line: its class, a space and its modules. The fleet may cost {} command points.\n\
         #   Class         Cost  Weapons  Defenses\n\
         {}\
         # Weapons:  R Railgun, L Laser, T Torpedo\n\
         # Defenses: S Shield Generator, A Tritanium Armor, E Ion Thrusters, P Point Defense\n\
         # `wardroom galaxy fleet FILE{}` shows what you have built.\n\
         {fleet}",
        rules.budget(),
        classes.concat(),
        if rules.is_standard() { "" } else { " --rules RULES" }
    )
}
