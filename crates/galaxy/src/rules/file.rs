//! Rules files, which are TOML.

use std::collections::HashSet;
use std::fmt;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use wardroom_core::BadInput;
use wardroom_core::text::{clipped, numbered_lines};

use super::numbers::{BUDGET_KEY, CLASS_KEYS, Key, Numbers, STANDARD, WEAPON_KEYS};
use crate::{Class, Weapon};

pub(super) fn read(typed: &str) -> Result<Numbers, BadInput> {
    // TOML knows only two of the ways to end a line.
    let text = numbered_lines(typed).map(|(_, line)| line).collect::<Vec<_>>().join("\n");
    let root = DeTable::parse(&text).map_err(|error| {
        let mistake = BadInput::new(format!("this is not TOML: {}", error.message()))
            .mend("write headings like [classes.cruiser], and lines like `evasion = 20` with no % sign");
        placed(mistake, &text, error.span().map_or(0, |span| span.start))
    })?;

    let mut numbers = STANDARD;
    let top = entries(root.get_ref(), &["budget", "classes", "weapons"], &text)?;
    for (_, entry) in &top {
        if entry.is("budget") {
            entry.set(&BUDGET_KEY, &mut numbers)?;
        } else if entry.is("classes") {
            for (place, class) in entry.table(&Class::ALL.map(Class::name))? {
                for (key, number) in class.table(&CLASS_KEYS.map(|key| key.name))? {
                    number.set(&CLASS_KEYS[key], &mut numbers.classes[place])?;
                }
            }
        } else {
            for (place, weapon) in entry.table(&Weapon::ALL.map(Weapon::name))? {
                for (key, number) in weapon.table(&WEAPON_KEYS.map(|key| key.name))? {
                    number.set(&WEAPON_KEYS[key], &mut numbers.weapons[place])?;
                    numbers.check_torpedoes().map_err(|mistake| number.blame(mistake))?;
                }
            }
        }
    }
    if let Some((_, budget)) = top.iter().find(|(_, entry)| entry.is("budget")) {
        numbers.check_budget().map_err(|mistake| budget.blame(mistake))?;
    }
    Ok(numbers)
}

/// A key and its value, in the text of their file.
struct Entry<'a> {
    key: &'a Spanned<DeString<'a>>,
    value: &'a DeValue<'a>,
    text: &'a str,
}

/// A table's entries in the file's order, each with the place of its key among the `known` ones.
fn entries<'a>(table: &'a DeTable<'a>, known: &[&str], text: &'a str) -> Result<Vec<(usize, Entry<'a>)>, BadInput> {
    let mut entries: Vec<_> = table.iter().map(|(key, value)| Entry { key, value: value.get_ref(), text }).collect();
    entries.sort_by_key(|entry| entry.key.span().start);
    let mut seen = HashSet::new();
    let recognise = |entry: Entry<'a>| match known.iter().position(|name| entry.is(name)) {
        Some(place) if seen.insert(place) => Ok((place, entry)),
        Some(_) => Err(entry.blame(BadInput::new(format!("{} is given twice", entry.name())).mend("remove one"))),
        None => Err(entry.blame(
            BadInput::new(format!("unknown key \"{}\"", entry.name()))
                .mend(format!("the keys here are: {}", known.join(", ").to_lowercase())),
        )),
    };
    entries.into_iter().map(recognise).collect()
}

impl<'a> Entry<'a> {
    fn name(&self) -> String {
        clipped(self.key.get_ref(), 40)
    }

    fn is(&self, name: &str) -> bool {
        self.key.get_ref().eq_ignore_ascii_case(name)
    }

    fn table(&self, known: &[&str]) -> Result<Vec<(usize, Entry<'a>)>, BadInput> {
        match self.value {
            DeValue::Table(table) => entries(table, known, self.text),
            _ => Err(self.blame(
                BadInput::new(format!("{} must be a table", self.name()))
                    .mend("write a heading like [classes.cruiser] or [weapons.laser], and its numbers below it"),
            )),
        }
    }

    fn set<T: Clone>(&self, key: &Key<T>, table: &mut T) -> Result<(), BadInput> {
        let value = match self.value {
            DeValue::Integer(number) => u32::from_str_radix(number.as_str(), number.radix()).ok(),
            _ => None,
        };
        *(key.field)(table) = key.checked(value).map_err(|mistake| self.blame(mistake))?;
        Ok(())
    }

    fn blame(&self, mistake: BadInput) -> BadInput {
        placed(mistake, self.text, self.key.span().start)
    }
}

/// The mistake, on the line that holds the byte at `offset`.
fn placed(mistake: BadInput, text: &str, offset: usize) -> BadInput {
    let above = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    mistake.on_line(above + 1, text.lines().nth(above).unwrap_or_default())
}

pub(super) fn write(numbers: &Numbers, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "# Rules for Galaxy Conflict. Use them with --rules FILE. Whatever you leave out is standard.\n")?;
    write_line(&BUDGET_KEY, numbers, &STANDARD, f)?;
    for (place, class) in Class::ALL.into_iter().enumerate() {
        writeln!(f, "\n[classes.{}]", class.name().to_lowercase())?;
        CLASS_KEYS.iter().try_for_each(|key| write_line(key, &numbers.classes[place], &STANDARD.classes[place], f))?;
    }
    for (place, weapon) in Weapon::ALL.into_iter().enumerate() {
        writeln!(f, "\n[weapons.{}]", weapon.name().to_lowercase())?;
        for key in &WEAPON_KEYS {
            if weapon == Weapon::Torpedo && key.name == "shields" {
                writeln!(f, "# A torpedo passes through shields.")?;
            } else {
                write_line(key, &numbers.weapons[place], &STANDARD.weapons[place], f)?;
            }
        }
    }
    Ok(())
}

fn write_line<T: Clone>(key: &Key<T>, table: &T, standard: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (value, usual) = (key.get(table), key.get(standard));
    let change = if value == usual { String::new() } else { format!(" (standard: {usual})") };
    writeln!(f, "{:<19} # {}{change}", format!("{} = {value}", key.name), key.about)
}
