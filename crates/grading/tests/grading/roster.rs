use wardroom_grading::{Person, Roster};

use crate::support::{assignment, roster};

fn listed(text: &str) -> Vec<String> {
    roster(text).people.iter().map(|person| format!("{} = {}", person.name, person.key())).collect()
}

#[test]
fn each_systems_export_is_read_unedited() {
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Extension task (77),Final Score\n\
                  ,,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n\
                  \"One, Pupil\",101.0,S1,p1@example.edu,A,9.5,95\n\"Student, Test\",999,,4f1a,A,,\n";
    assert_eq!(listed(canvas), ["One, Pupil = canvas:101"]);
    let split = "LastName;FirstName;ID;SIS Login ID;Section\n    Points Possible;;;;\nOne;Pupil;101;p1;A\n";
    assert_eq!(listed(split), ["Pupil One = canvas:101"]);
    let moodle = "\"First name\",\"Last name\",\"Email address\",Groups\nZoë,Two,P2@example.edu,Lab A\n";
    assert_eq!(listed(moodle), ["Zoë Two = email:p2@example.edu"]);
    assert_eq!(listed("Vorname;Nachname;E-Mail-Adresse\nZoë;Two;p2@example.edu"), listed(moodle));
    let gradescope = "Full Name,Email,SID,Role\nPupil One,p1@example.edu,007,Student\nThe Helper,ta@example.edu,,TA\n";
    assert_eq!(listed(gradescope), ["Pupil One = email:p1@example.edu"]);
}

#[test]
fn moodles_worksheet_gives_each_participants_number_and_time() {
    let worksheet = "Identifier,\"Full name\",\"Email address\",Status,\"Last modified (submission)\"\n\
                     \"Participant 5\",\"Pupil One\",p1@example.edu,Submitted,\"Sunday, 10 March 2030, 1:05 AM\"\n\
                     \"Participant 6\",\"Pupil Two\",p2@example.edu,\"No submission\",-\n";
    let people = roster(worksheet).people;
    assert_eq!(people[0].lms_id.as_deref(), Some("5"));
    assert_eq!([people[0].handed_in, people[1].handed_in], ["2030-03-10T06:05:00Z".parse().ok(), None]);
}

#[test]
fn a_plain_list_has_names_addresses_or_both() {
    let list =
        "# Section A\nPupil One\n\nTwo, Pupil\nPupil Three <p3@example.edu>\np4@example.edu\nFive,p5@example.edu\n";
    let wanted = [
        "Pupil One = name:pupil one",
        "Two, Pupil = name:two, pupil",
        "Pupil Three = email:p3@example.edu",
        "p4@example.edu = email:p4@example.edu",
        "Five = email:p5@example.edu",
    ];
    assert_eq!(listed(list), wanted);
}

#[test]
fn a_roster_is_the_same_however_it_was_saved() {
    let clean = "Name,Email,Extension\n\"One, Pupil\",p1@example.edu,2\nZoë Two,p2@example.edu,\n";
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("```\n{clean}Total,,2\n```"),
        clean.replace("Extension", "Days extended"),
        format!("\u{feff}Roster for spring,,\n\n{clean},,\n"),
        "sep=;\nNAME ; E-mail ; Extension (hours)\nOne,  Pupil;p1@example.edu;47\nZoë\u{a0}Two;p2@example.edu;-"
            .to_owned(),
        "Email\tName\tExtension\np1@example.edu\tOne, Pupil\t2030-03-11\np2@example.edu\tZoë Two\n".to_owned(),
    ] {
        assert_eq!(roster(&saved).people, roster(clean).people, "{saved}");
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_line() {
    for (text, wanted) in [
        ("Name,Extension\nAda,\n\nBo,3/11/2030", "line 4: \"3/11/2030\" is not an extension"),
        ("Name,Email\nOne, Pupil,p1@example.edu", "line 2: this line has more cells"),
        ("Name,Email\nAda,a@example.edu\nBo,A@example.edu", "line 3: Bo is on line 2 too"),
        ("Name\nZo\u{fffd}", "line 2: this file is not UTF-8"),
        ("Imię,Adres\nAda,a@example.edu\nBo,b@example.edu", "line 1: no heading on this line is known"),
        ("Name,Adjustment\nAda,lots", "line 2: the adjustment"),
    ] {
        let message = Roster::parse(text, &assignment()).unwrap_err().to_string();
        assert!(message.contains(wanted), "{text}\ngave: {message}");
    }
}

#[test]
fn a_name_fits_in_any_order_but_is_never_guessed() {
    let class = roster(
        "Name,Email\n\"O'Neil, Zoë\",zo@example.edu\nLi Wei,a@example.edu\nLi Wei,b@example.edu\n李明,c@example.edu",
    );
    for (name, places) in [
        ("Zoe\u{308} O’Neil", &[0][..]),
        ("oneilzoe", &[0]),
        ("ZO", &[0]),
        ("Zoe Neil", &[]),
        ("Zoe", &[]),
        ("wei_li", &[1, 2]),
        ("b@example.edu", &[2]),
        ("黎明", &[]),
        ("", &[]),
    ] {
        assert_eq!(class.candidates(&Person::named(name)), places, "{name}");
    }
}

#[test]
fn a_namesake_with_another_number_is_somebody_else() {
    let class = roster("Student,ID,SIS Login ID,Section\n\"One, Pupil\",101,p1,A\n");
    let from_canvas = |name, id: &str| Person { lms_id: Some(id.into()), is_from_canvas: true, ..Person::named(name) };
    assert_eq!(class.candidates(&from_canvas("renamed", "101")), [0]);
    assert!(class.candidates(&from_canvas("onepupil", "555")).is_empty());

    // An address is surer than a name, and holds even where two systems number students differently.
    let class = roster("Name,Email,SID\nAda,ada@example.edu,S1");
    let ada = Person { student_id: Some("1".into()), ..Person::named("Ada") };
    assert!(class.candidates(&ada).is_empty());
    assert_eq!(class.candidates(&Person { email: Some("Ada@example.edu".into()), ..ada }), [0]);
}

#[test]
fn a_team_is_the_same_in_any_spelling_but_its_numbers_do_not_run_together() {
    let class = roster("Name,Team\nAda,Red Owls\nBo,1-12\nCy,redowls\nDi,11-2\nEd,1.12\nFlo,?\nGus,");
    let teams: Vec<_> = (0..7).map(|place| class.team_of(place)).collect();
    assert_eq!(teams, [&[0, 2][..], &[1, 4], &[0, 2], &[3], &[1, 4], &[5], &[6]]);
}
