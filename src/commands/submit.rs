//! `wardroom submit`: hands an entry in on a class's site.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ureq::Agent;
use ureq::http::Response;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use wardroom_catalog::GameName;
use wardroom_core::BadInput;
use wardroom_grading::Grade;
use wardroom_web::PublicUrl;

use crate::flags::Format;
use crate::interrupt::stop_on_ctrl_c;
use crate::output;

const REQUEST_TIME: Duration = Duration::from_mins(2);
const ASK_EVERY: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The entry: a folder, a zip or a file
    entry: PathBuf,
    /// Your personal link to the class's site, in quotes
    #[arg(long, value_name = "LINK", env = "WARDROOM_LINK", hide_env_values = true)]
    to: String,
    /// End once the site has the entry, without waiting for its marks
    #[arg(long)]
    no_wait: bool,
    #[command(flatten)]
    format: Format,
}

/// What the site says of a submission.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Receipt {
    /// Its number on the site.
    id: i64,
    /// When it arrived, by the site's clock.
    time: String,
    /// Whether that was after the deadline.
    is_late: bool,
    /// `waiting`, `marking`, `graded`, or `replaced` by a newer submission before it was marked.
    state: String,
    /// Its grade, once it is graded.
    grade: Option<Grade>,
}

#[derive(Deserialize)]
struct Welcome {
    name: String,
    game: GameName,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let site = Site::of_link(&self.to)?;
        let Welcome { name, game } = site.get("me").context("nothing was handed in")?;
        let zip = wardroom_class_site::zip_of_entry(game, &self.entry)?;
        let unsure = "the site has not acknowledged the entry, so hand it in again";
        let mut receipt: Receipt = site.post_zip("submissions", &zip).context(unsure)?;
        let late = if receipt.is_late { ", which is late" } else { "" };
        output::notice(format_args!("Handed in for {name} at {}{late}.", receipt.time));

        let stop = stop_on_ctrl_c()?;
        let is_pending = |receipt: &Receipt| ["waiting", "marking"].contains(&receipt.state.as_str());
        if !self.no_wait && is_pending(&receipt) {
            output::notice("Waiting for its marks. Ctrl-C stops the waiting, and the entry stays handed in.");
        }
        while !self.no_wait && is_pending(&receipt) && !stop.is_requested() {
            std::thread::sleep(ASK_EVERY);
            match site.get(&format!("submissions/{}", receipt.id)) {
                Ok(later) => receipt = later,
                Err(error) => {
                    output::notice(format_args!("notice: {error:#}"));
                    break;
                }
            }
        }
        self.format.report(&receipt)
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.grade {
            Some(grade) => grade.fmt(f),
            None if self.state == "replaced" => f.write_str("A newer submission took its place before it was marked."),
            None => f.write_str("Its marks will be on the class's site, under Submissions."),
        }
    }
}

struct Site {
    address: PublicUrl,
    token: String,
    agent: Agent,
}

impl Site {
    /// No message quotes the link, which is a secret.
    fn of_link(link: &str) -> Result<Site, BadInput> {
        let parts = link.trim().trim_matches(['<', '>']).split_once('#');
        let is_a_token = |token: &str| !token.is_empty() && token.bytes().all(|letter| letter.is_ascii_alphanumeric());
        let parsed =
            parts.and_then(|(address, token)| Some((address.parse().ok()?, is_a_token(token).then_some(token)?)));
        let (address, token) = parsed.ok_or_else(|| {
            BadInput::new("--to is not a personal link, which looks like https://HOST/#LETTERS-AND-DIGITS")
                .mend("copy the link from your instructor's message: the browser's address bar no longer has all of it")
        })?;
        // The system's own authorities include any that a school has added.
        let authorities = rustls_native_certs::load_native_certs().certs;
        let authorities: Vec<_> = authorities.iter().map(|der| Certificate::from_der(der).to_owned()).collect();
        #[expect(deprecated, reason = "NATS already uses ring, and the alternative takes minutes to build")]
        let cryptography = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::new_with_certs(&authorities))
            .unversioned_rustls_crypto_provider(cryptography.into());
        let config = Agent::config_builder().tls_config(tls.build()).timeout_global(Some(REQUEST_TIME));
        let agent = config.http_status_as_error(false).max_redirects(0).build().into();
        Ok(Site { address, token: token.to_owned(), agent })
    }

    fn get<T: DeserializeOwned>(&self, route: &str) -> Result<T> {
        let request = self.agent.get(format!("{}/api/class/{route}", self.address));
        self.read(request.header("Authorization", format!("Bearer {}", self.token)).call())
    }

    fn post_zip<T: DeserializeOwned>(&self, route: &str, zip: &[u8]) -> Result<T> {
        let request = self.agent.post(format!("{}/api/class/{route}", self.address)).content_type("application/zip");
        self.read(request.header("Authorization", format!("Bearer {}", self.token)).send(zip))
    }

    fn read<T: DeserializeOwned>(&self, sent: Result<Response<ureq::Body>, ureq::Error>) -> Result<T> {
        let silent = |error| anyhow!("{} does not answer: {error}", self.address);
        let mut response = sent.map_err(silent)?;
        let (status, body) = (response.status(), response.body_mut().read_to_vec().map_err(silent)?);
        if !status.is_success()
            && let Ok(refusal) = serde_json::from_slice::<BadInput>(&body)
        {
            bail!(refusal);
        }
        serde_json::from_slice(&body)
            .map_err(|_| anyhow!("{} is not a class's site: it answered {status}", self.address))
    }
}

pub(super) fn schemas() -> Vec<crate::schema::Named> {
    vec![crate::schema::of::<Receipt>("submit")]
}
