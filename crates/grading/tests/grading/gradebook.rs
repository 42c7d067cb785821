use wardroom_grading::{Claim, Grade, Gradebook, Handin, Person, gradescope_results};

use crate::support::{assignment, roster};

const ON_TIME: Option<&str> = Some("2030-03-09T12:00:00-05:00");
const A_DAY_LATE: Option<&str> = Some("2030-03-10T12:00:00-04:00");

fn grade(score: f64) -> Grade {
    Grade { score, max_score: 50.0, tests: Vec::new(), notes: Vec::new(), fault: None, printed: String::new() }
}

fn claim(entry: &str, score: f64, time: Option<&str>) -> Claim {
    let time = time.map(|time| time.parse().unwrap());
    let handin = Handin { entry: entry.into(), time, marked_late: false, grade: Some(grade(score)), feedback: None };
    Claim { handin, authors: Vec::new() }
}

fn marks(people: &str, claims: &[Claim]) -> Vec<String> {
    let assignment = assignment();
    let gradebook = Gradebook::matching(&assignment, &roster(people), claims);
    let mark = |row: &wardroom_grading::Row| row.mark(&assignment).map_or("?".to_owned(), |mark| mark.to_string());
    gradebook.rows().iter().map(|row| format!("{} {} {}", row.person.name, row.status(), mark(row))).collect()
}

#[test]
fn each_of_a_pair_has_a_row_and_their_own_extension() {
    let people = "Name,Extension,Adjustment\nAda,,\nBo,2 days,\nCy,,+3\nDi,,-60";
    let claims = [claim("Ada & Bo", 40.0, A_DAY_LATE), claim("Di", 50.0, ON_TIME)];
    assert_eq!(marks(people, &claims), ["Ada graded 32", "Bo graded 40", "Cy missing 3", "Di graded 0"]);
}

#[test]
fn a_team_shares_its_latest_entry() {
    let people = "Name,Team\nAda,Red\nBo,Red\nCy,Blue\nDi,Blue";
    let claims = [claim("Ada", 10.0, ON_TIME), claim("Bo", 50.0, A_DAY_LATE), claim("blue", 20.0, None)];
    assert_eq!(marks(people, &claims), ["Ada graded 40", "Bo graded 40", "Cy graded 20", "Di graded 20"]);
}

#[test]
fn a_partner_is_as_late_as_whoever_handed_the_entry_in() {
    let people = "Name,Team,Submitted\nAda,Red,2030-03-10 12:00\nBo,Red,\nCy,,\nDi,,2030-03-10 12:00";
    let claims = [claim("Ada", 50.0, None), claim("Cy & Di", 10.0, None)];
    assert_eq!(marks(people, &claims), ["Ada graded 40", "Bo graded 40", "Cy graded 8", "Di graded 8"]);
}

#[test]
fn a_late_flag_without_a_time_spares_whoever_has_an_extension() {
    let mut claims = [claim("Ada", 50.0, None), claim("Bo", 50.0, None)];
    claims.iter_mut().for_each(|claim| claim.handin.marked_late = true);
    assert_eq!(marks("Name,Extension\nAda,\nBo,1", &claims), ["Ada graded 40", "Bo graded 50"]);
}

#[test]
fn whoever_cannot_be_matched_is_named_and_is_not_imported() {
    let people = "Name,Email\nLi Wei,a@example.edu\nLi Wei,b@example.edu\nAda,ada@example.edu\nBo,bo@example.edu";
    let claims = ["Li Wei", "Eve", "Ada", "ada@example.edu", "Bo"].map(|name| claim(name, 9.5, None));
    let wanted = [
        "Li Wei unmatched ?",
        "Li Wei unmatched ?",
        "Ada unmatched ?",
        "Bo graded 9.5",
        "Li Wei unmatched 9.5",
        "Eve unmatched 9.5",
    ];
    assert_eq!(marks(people, &claims), wanted);
    let assignment = assignment();
    let gradebook = Gradebook::matching(&assignment, &roster(people), &claims);
    assert_eq!(gradebook.notices().len(), 5);
    assert_eq!(gradebook.moodle_csv(), b"Email address,Project 3\nbo@example.edu,9.5\n");
    assert!(gradebook.canvas_csv().ends_with(b",50\nBo,,bo@example.edu,,9.5\n"));
}

#[test]
fn canvas_gets_back_its_own_numbers_and_column() {
    let people =
        "Student,ID,SIS User ID,SIS Login ID,Section,Project 3 (4711)\n\"One, Pupil\",101,S1,p1,A,\n=Two,102,S2,p2,B,";
    let author = Person { lms_id: Some("101".into()), is_from_canvas: true, ..Person::named("onepupil") };
    let claims = [Claim { authors: vec![author], ..claim("onepupil", 41.25, None) }];
    let assignment = assignment();
    let gradebook = Gradebook::matching(&assignment, &roster(people), &claims);
    let wanted = "Student,ID,SIS Login ID,Section,Project 3 (4711)\n    Points Possible,,,,50\n\
                  \"One, Pupil\",101,p1,A,41.25\n'=Two,102,p2,B,0\n";
    assert_eq!(String::from_utf8(gradebook.canvas_csv()).unwrap(), wanted);
    assert_eq!(gradebook.moodle_csv(), b"Username,Project 3\np1,41.25\np2,0\n");
}

#[test]
fn no_schools_number_reaches_canvass_id_and_no_empty_user_reaches_moodle() {
    let assignment = assignment();
    let gradebook =
        Gradebook::matching(&assignment, &roster("Name,ID,Email\nAda,7,a@example.edu\nBo,,b@example.edu\nCy,,"), &[]);
    assert!(String::from_utf8(gradebook.canvas_csv()).unwrap().contains("\nAda,,a@example.edu,,0\n"));
    assert_eq!(gradebook.moodle_csv(), b"Email address,Project 3\na@example.edu,0\nb@example.edu,0\n");
    assert!(gradebook.notices()[0].ends_with(": Cy"));
}

#[test]
fn on_gradescope_lateness_goes_by_the_latest_due_date_of_the_group() {
    let score = |users: &str| {
        let metadata = format!(
            r#"{{"created_at": "2030-03-10T00:30:00.365935-05:00", "users": [{users}],
                 "assignment": {{"due_date": "2030-03-09T23:59:00.000000-05:00"}}}}"#
        );
        let results = gradescope_results(&assignment(), &grade(45.0), Some(&metadata)).unwrap();
        serde_json::from_str::<serde_json::Value>(&results).unwrap()["score"].as_f64().unwrap()
    };
    assert_eq!(score(r#"{"name": "Ada"}"#), 36.0);
    assert_eq!(score(r#"{"name": "Ada"}, {"assignment": {"due_date": "2030-03-11T23:59:00-04:00"}}"#), 45.0);
}
