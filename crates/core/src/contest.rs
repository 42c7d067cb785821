//! What a game says about its contests. Holding them is another crate's work.

/// What an entry consists of, and how a contest is scored. Change the fields of [`ContestFormat::LEAGUE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContestFormat {
    /// The usual number of games in a pairing.
    pub games: u64,
    /// How entries are ranked and scored.
    pub scoring: Scoring,
    /// The entrant's program.
    pub bot: EntryPart,
    /// Words that a Python bot has, and its helpers seldom do.
    pub entry_point: &'static str,
    /// The text file that an entrant [brings](crate::Entrant::brings) to each game, if there is one.
    pub fleet: Option<EntryPart>,
}

impl ContestFormat {
    /// An entry is a bot, which gets two points for a win and one for a draw.
    pub const LEAGUE: ContestFormat = ContestFormat {
        games: 100,
        scoring: Scoring::League,
        bot: EntryPart::new("bot", &["bot.py", "student.py"], &[]),
        entry_point: "def act",
        fleet: None,
    };
}

/// How a contest ranks and scores its entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// By score: two for a win and one for a draw.
    League,
    /// By wins and then by points. The score adds up an entry's best games, taking only the first against each rival,
    /// and qualifies once it is what that many games give for playing.
    BestGames {
        /// How many games make up the score.
        counted: usize,
        /// What each side gets for a game. The winner gets its points on top.
        for_playing: i64,
        /// What the game calls a point, such as "surviving command point".
        point: &'static str,
    },
}

/// A file that a contest looks for in each entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryPart {
    /// What reports call it, such as "computer".
    pub word: &'static str,
    /// Where it usually is, in lower case. The first path is the starter's.
    pub usual_paths: &'static [&'static str],
    /// The names of files that a course hands out, which are therefore nobody's own.
    pub handed_out: &'static [&'static str],
}

impl EntryPart {
    /// See the fields.
    pub const fn new(
        word: &'static str,
        usual_paths: &'static [&'static str],
        handed_out: &'static [&'static str],
    ) -> EntryPart {
        EntryPart { word, usual_paths, handed_out }
    }
}
