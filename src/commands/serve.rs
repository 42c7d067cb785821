//! `wardroom serve`: all three games in a browser.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use wardroom_galaxy::Rules;
use wardroom_session::Lobby;
use wardroom_store::Store;
use wardroom_web::{Limits, PublicUrl, Server};

use crate::{interrupt, output};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any free one
    #[arg(long, env = "PORT", default_value_t = 8080)]
    port: u16,
    /// The address at which a proxy in front offers this server
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The most tables, and the most robots, at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().tables, value_parser = at_least(1))]
    max_tables: usize,
    /// The most tables, robots, connections and requests at once for one network address
    #[arg(long, value_name = "N", default_value_t = Limits::default().per_address, value_parser = at_least(1))]
    max_per_address: usize,
    /// Use the numbers of this rules file in Galaxy Conflict's shipyard [default: the standard rules]
    #[arg(long, value_name = "FILE")]
    galaxy_rules: Option<PathBuf>,
}

fn at_least(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..)
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let Args { host, port, public_url, .. } = self;
        let galaxy_rules = self.galaxy_rules.map(|path| wardroom_files::load(&path, Rules::load)).transpose()?;
        let mut limits = Limits::default();
        (limits.tables, limits.per_address) = (self.max_tables, self.max_per_address);
        let lobby = Lobby::new(Store::open_default());
        if let Err(reason) = lobby.store() {
            output::notice(format_args!("games will not be saved or scored: {reason}"));
        }
        let server = Server::bind((host.as_str(), port), lobby, limits, public_url.clone())
            .with_context(|| format!("cannot listen on {host}, port {port}; choose another --host or --port"))?
            .with_galaxy_rules(galaxy_rules.unwrap_or_default());
        if server.most_connections() < limits.tables {
            let most = server.most_connections();
            output::notice(format_args!(
                "the limit on open files allows only {most} connections; raise it with `ulimit -n`"
            ));
        }
        let stop = interrupt::stop_on_ctrl_c()?;

        let address = server.address()?;
        let nearby = if address.ip().is_unspecified() {
            SocketAddr::from((Ipv4Addr::LOCALHOST, address.port()))
        } else {
            address
        };
        let elsewhere = match public_url {
            Some(url) => format!(", and through the proxy at {url}"),
            None if address != nearby => format!(", and on port {} of this machine's other addresses", address.port()),
            None => String::new(),
        };
        // A server goes on whether or not anybody reads its output.
        let _ = output::say(format_args!("Wardroom is at http://{nearby}/{elsewhere}\nCtrl-C stops it."));
        Ok(server.run(&stop)?)
    }
}

pub(super) fn schemas() -> Vec<crate::schema::Named> {
    ["web request", "web answer"].map(String::from).into_iter().zip(wardroom_web::schemas()).collect()
}
