//! The protocol is promised: a conversation of version 1 must go the same way for ever.

use wardroom_core::{Fault, FaultKind, Game, Seat, Seed};

use crate::interview::{Answer, Interview, Minutes};
use crate::support::Fixture;

const TRANSCRIPT: &str = include_str!("transcript-1.txt");

/// Says the transcript's `<` lines, and prints the whole conversation as it really goes.
const ACTOR: &str = r#"while read -r side line <&3; do
    if [ "$side" = '>' ]; then read -r line; fi
    echo "$side $line" >&2
    if [ "$side" = '<' ]; then echo "$line"; fi
done 3<transcript"#;

#[test]
fn a_conversation_of_version_1_goes_as_it_always_has() {
    let fixture = Fixture::with("entry/bot.json", r#"{"command": ["sh", "actor"]}"#);
    fixture.write("entry/actor", ACTOR);
    fixture.write("entry/transcript", TRANSCRIPT);
    let (mut player, mut minutes) = (fixture.player::<Interview>(), Minutes::default());

    player.begin(Seat(0), Seed(u64::MAX)).unwrap();
    assert_eq!(player.act(&minutes), Ok(Answer::Say("ahoy".into())));
    minutes.said.push("ahoy".into());
    assert_eq!(player.act(&minutes), Ok(Answer::Leave));
    minutes.over = true;
    player.end(&minutes, &Interview::outcome(&minutes).unwrap());

    player.begin(Seat(0), Seed(0)).unwrap();
    let fault = Fault::new(FaultKind::Crash, "aground").with_detail("at line 1");
    assert_eq!(player.act(&Minutes::default()), Err(fault.into()));
    assert_eq!(fixture.log.printed(), TRANSCRIPT);
}
