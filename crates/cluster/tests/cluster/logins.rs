//! Each way to log in works, and each mistake is named without its secret.

use std::fs;
use std::net::TcpListener;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use nkeys::KeyPair;
use serde_json::{Value, json};
use wardroom_cluster::{DEFAULT_LEASE, Login, Server};

use crate::lab::{Class, coordinator, login, worker};
use crate::nats::Nats;

fn plays_a_contest(login: &Login) {
    let (class, _worker) = (Class::of(2, "D TT"), worker(login, 1));
    assert_eq!(coordinator(login, class.contest("out", 1), DEFAULT_LEASE).end().games, 1);
}

#[track_caller]
fn is_refused(login: &Login, words: &str) {
    let error = Server::connect(login).err().expect("it was not refused");
    assert!(error.to_string().contains(words) && !format!("{error} {error:?}").contains("hunter"), "{error}");
}

#[test]
fn a_user_and_password_work_in_the_url_or_beside_it() {
    let Some(nats) = Nats::start(r#"authorization { user: ada, password: "hunter/2@x" }"#) else { return };
    let with = |secret: &str| login(&format!("nats://{secret}@127.0.0.1:{}", nats.port));
    plays_a_contest(&with("ada:hunter%2F2%40x"));
    Server::connect(&with("ada:hunter/2@x")).unwrap();
    let mut beside = login(&nats.url());
    is_refused(&beside, "refused the login");
    (beside.user, beside.password) = (Some("ada".into()), Some("hunter/2@x".into()));
    Server::connect(&beside).unwrap();
    is_refused(&with("ada:hunter3"), "refused the login");
}

#[cfg(unix)]
#[test]
fn the_guides_recipe_takes_passwords_that_look_like_dates_sizes_or_variables() {
    let guide = include_str!("../../../../docs/workers.md");
    let recipe = guide.lines().find(|line| line.contains("> nats.conf")).unwrap().trim_start_matches([' ', '$']);
    for password in ["2026-fall", "10k", r#"a "b" #c \d $e"#] {
        let folder = tempfile::tempdir().unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", recipe]).envs([("NATS_USER", "lab"), ("NATS_PASSWORD", password)]).current_dir(&folder);
        assert!(shell.status().unwrap().success());
        let Some(nats) = Nats::start(&fs::read_to_string(folder.path().join("nats.conf")).unwrap()) else { return };
        let mut login = login(&nats.url());
        is_refused(&login, "refused the login");
        (login.user, login.password) = (Some("lab".into()), Some(password.into()));
        Server::connect(&login).unwrap();
    }
}

#[test]
fn a_token_works_in_the_url_or_beside_it() {
    let Some(nats) = Nats::start("authorization { token: hunter2 }") else { return };
    plays_a_contest(&login(&format!("hunter2@127.0.0.1:{}", nats.port)));
    let mut beside = login(&nats.url());
    beside.token = Some("hunter2".into());
    Server::connect(&beside).unwrap();
    beside.token = Some("hunter3".into());
    is_refused(&beside, "refused the login");
}

#[test]
fn an_account_that_must_size_its_streams_or_caps_what_is_unacknowledged_will_do() {
    for limits in ["max_bytes_required: true, max_file: 8M", "max_ack_pending: 5", "max_bytes_required: true"] {
        let account =
            format!("accounts {{ LAB {{ jetstream {{ {limits} }}, users: [{{ user: ada, password: pw }}] }} }}");
        let Some(nats) = Nats::start(&account) else { return };
        plays_a_contest(&login(&format!("nats://ada:pw@127.0.0.1:{}", nats.port)));
    }
    let server = "jetstream { store_dir: store, limits { max_ack_pending: 5, max_request_batch: 2 } }";
    let Some(nats) = Nats::with_config(server) else { return };
    plays_a_contest(&login(&nats.url()));
}

fn jwt(issuer: &KeyPair, subject: &KeyPair, nats: Value) -> String {
    let claims = json!({ "iss": issuer.public_key(), "sub": subject.public_key(), "iat": 1, "nats": nats });
    let parts = [json!({ "typ": "JWT", "alg": "ed25519-nkey" }), claims];
    let signed = parts.map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
fn a_creds_file_works() {
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let (system, account) = (KeyPair::new_account(), KeyPair::new_account());
    let limits =
        json!({ "subs": -1, "conn": -1, "data": -1, "payload": -1, "disk_storage": -1, "streams": -1, "consumer": -1 });
    let preload = |account: &KeyPair, limits| {
        let claims = json!({ "type": "account", "version": 2, "limits": limits });
        format!("{}: {:?}", account.public_key(), jwt(&operator, account, claims))
    };
    let Some(nats) = Nats::start(&format!(
        "operator: {:?}\nsystem_account: {}\nresolver: MEMORY\nresolver_preload {{\n{}\n{}\n}}",
        jwt(&operator, &operator, json!({ "type": "operator", "version": 2 })),
        system.public_key(),
        preload(&system, json!({})),
        preload(&account, limits),
    )) else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let mut login = login(&nats.url());
    is_refused(&login, "refused the login");
    let path = login.credentials.insert(folder.path().join("lab.creds")).clone();
    let user_jwt = jwt(&account, &user, json!({ "type": "user", "version": 2, "subs": -1, "data": -1, "payload": -1 }));
    let section = |name: &str, text: &str| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n\n");
    fs::write(&path, section("NATS USER JWT", &user_jwt) + &section("USER NKEY SEED", &user.seed().unwrap())).unwrap();
    plays_a_contest(&login);
    fs::write(&path, "hunter2").unwrap();
    is_refused(&login, "not a NATS .creds file");
}

#[test]
fn tls_works_with_a_certificate_on_each_side_and_a_stranger_is_not_trusted() {
    let folder = tempfile::tempdir().unwrap();
    let issue = |name: &str| {
        let issued = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let (certificate, key) = (folder.path().join(format!("{name}.pem")), folder.path().join(format!("{name}.key")));
        fs::write(&certificate, issued.cert.pem()).unwrap();
        fs::write(&key, issued.signing_key.serialize_pem()).unwrap();
        (certificate, key)
    };
    let (server, client) = (issue("server"), issue("client"));
    let tls = format!(
        "tls {{ cert_file: {:?}, key_file: {:?}, ca_file: {:?}, verify: true, timeout: 30 }}",
        server.0, server.1, client.0
    );
    let Some(nats) = Nats::start(&tls) else { return };
    let mut login = login(&format!("tls://127.0.0.1:{}", nats.port));
    (login.authority, login.identity) = (Some(server.0), Some(client));
    plays_a_contest(&login);
    login.authority = Some(issue("stranger").0);
    is_refused(&login, "cannot make a TLS connection");
    login.authority = Some(folder.path().join("missing.pem"));
    is_refused(&login, "missing.pem: there is no such file");
}

#[test]
fn a_server_without_jetstream_is_told_from_one_that_is_not_there() {
    let Some(nats) = Nats::with_config("") else { return };
    is_refused(&login(&nats.url()), "nats-server -js");
    is_refused(&login(&nats.url()), "no JetStream");
    let not_nats = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = not_nats.local_addr().unwrap();
    std::thread::spawn(move || not_nats.incoming().for_each(drop));
    is_refused(
        &login(&format!("nats://ada:hunter2@{address}")),
        &format!("cannot connect to a NATS server at {address}"),
    );
    for url in [format!("http://ada:hunter2@{address}"), "nats://ada:hunter2".into(), "nats://".into()] {
        is_refused(&login(&url), "not the URL of a NATS server");
    }
}
