//! `wardroom class serve` and `wardroom class links`.

use std::net::TcpListener;
use std::path::PathBuf;

use anyhow::{Context, Result};
use wardroom_class_site::{LinkChange, Links, Options, Server};
use wardroom_web::PublicUrl;

use crate::commands::nats::NatsFlags;
use crate::{flags, interrupt, output};

#[derive(clap::Args)]
pub(super) struct Serve {
    /// The class's folder
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any free one
    #[arg(long, env = "PORT", default_value_t = 8080)]
    port: u16,
    /// The address at which a proxy in front offers this site
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Games in each pairing of the ladder [default: as in a contest, but 10 at most]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u64>,
    #[command(flatten)]
    nats: NatsFlags,
}

impl Serve {
    pub(super) fn run(self) -> Result<()> {
        let Serve { class, host, port, public_url, games, nats } = self;
        let listener = TcpListener::bind((host.as_str(), port))
            .with_context(|| format!("cannot listen on {host}, port {port}; choose another --host or --port"))?;
        let options = Options { public_url, games, workers: nats.connect()? };
        let log = |notice: &str| output::notice(format_args!("notice: {notice}"));
        let server = Server::open(&class, listener, options, interrupt::stop_on_ctrl_c()?, log)?;
        // A server goes on whether or not anybody reads its output. That output is often a log, so it has no link.
        let _ = output::say(format_args!(
            "The class's site is at {}/\nEverybody needs their own link to it: wardroom class links {}\nCtrl-C stops it.",
            server.address()?,
            class.display()
        ));
        Ok(server.run()?)
    }
}

#[derive(clap::Args)]
pub(super) struct ListLinks {
    /// The class's folder
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// The address at which people reach the site [default: where it was last served]
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// First end this person's link. Give a name, an e-mail address, a number or `instructor`
    #[arg(long, value_name = "WHO")]
    revoke: Vec<String>,
    /// First give this person a new link in place of the old
    #[arg(long, value_name = "WHO")]
    renew: Vec<String>,
    /// Print JSON in place of the CSV
    #[arg(long)]
    json: bool,
}

impl ListLinks {
    pub(super) fn run(self) -> Result<()> {
        let revoked = self.revoke.into_iter().map(LinkChange::Revoke);
        let changes: Vec<_> = revoked.chain(self.renew.into_iter().map(LinkChange::Renew)).collect();
        let links = Links::of_class(&self.class, self.public_url.map(|url| url.to_string()).as_deref(), &changes)?;
        if self.json {
            return output::write(serde_json::to_string(&links)? + "\n");
        }
        output::say(links.csv().trim_end())?;
        if links.people.is_empty() {
            output::notice("notice: nobody is on the roster yet; fill in roster.csv");
        }
        output::notice(match &links.instructor.link {
            Some(link) => format!("The instructor's link, which is for you alone: {link}"),
            None => "The instructor's link is revoked; `--renew instructor` issues a new one.".to_owned(),
        });
        Ok(())
    }
}
