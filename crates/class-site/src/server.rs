//! Starting and stopping the site.

use std::fs::File;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use wardroom_core::text::counted;
use wardroom_core::{BadInput, Stop};
use wardroom_grading::Class;
use wardroom_web::PublicUrl;

use crate::app::App;
use crate::database::SITE_FOLDER;
use crate::error::{Result, SiteError};
use crate::notices::Notices;
use crate::site::Site;
use crate::{routes, sandbox};

/// A ladder is played again and again, so its pairings are shorter than a contest's may be.
const USUAL_MOST_GAMES: u64 = 10;

/// How a site is served.
#[derive(Default)]
pub struct Options {
    /// The address at which a proxy offers the site.
    pub public_url: Option<PublicUrl>,
    /// The games in each of the ladder's pairings, if not the usual number.
    pub games: Option<u64>,
    /// Has workers do the marking and play the ladder.
    pub workers: Option<wardroom_cluster::Server>,
}

/// A class's site that is ready to run.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    /// Locked, to keep a second site out of the folder.
    _running: File,
}

impl Server {
    /// Opens the class in `folder`. `log` is told what its instructor should know.
    pub fn open(
        folder: &Path,
        listener: TcpListener,
        options: Options,
        stop: Stop,
        log: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Server> {
        // The same folder under another spelling must not look like another assignment.
        let class = Class::open(&folder.canonicalize().unwrap_or_else(|_| folder.to_owned()))?;
        sandbox::check(&class, &stop)?;
        let games = options.games.unwrap_or(class.contest_format().games.min(USUAL_MOST_GAMES));
        let is_loopback = listener.local_addr().map_err(SiteError::host)?.ip().is_loopback();
        let site = Site::new(class, options.workers, stop, Notices::new(log))?;
        let running = claim(&site.folder)?;
        let app = Arc::new(App::new(site, games, options.public_url, is_loopback));
        let server = Server { app, listener, _running: running };
        server.record_start()?;
        Ok(server)
    }

    fn record_start(&self) -> Result<()> {
        let (site, address) = (&self.app.site, self.address()?);
        let snapshot = site.snapshot()?;
        let outdated = snapshot.outdated().count();
        if outdated > 0 && snapshot.settings.assignment.as_ref() != Some(&snapshot.fingerprint) {
            site.notices.log(&format!(
                "the assignment has changed, so {} will be marked anew",
                counted(outdated, "submission")
            ));
        }
        site.change(|database| {
            database.set_address(&address).and_then(|()| database.set_assignment(&snapshot.fingerprint))
        })
    }

    /// Where people reach it, as a URL with no slash at the end.
    pub fn address(&self) -> Result<String> {
        let mut own = self.listener.local_addr().map_err(SiteError::host)?;
        if own.ip().is_unspecified() {
            own = SocketAddr::from((Ipv4Addr::LOCALHOST, own.port()));
        }
        Ok(self.app.public_url.as_ref().map_or_else(|| format!("http://{own}"), PublicUrl::to_string))
    }

    /// Serves until it is stopped. Whatever was acknowledged is stored, so stopping loses nothing.
    pub fn run(self) -> Result<()> {
        let (app, stop) = (&self.app, &self.app.site.stop);
        std::thread::scope(|scope| {
            app.start(scope);
            let served = wardroom_web::shared::serve(self.listener, routes::router(Arc::clone(app)), stop);
            stop.request();
            served.map_err(SiteError::host)
        })
    }
}

fn claim(class_folder: &Path) -> Result<File> {
    let lock = File::create(class_folder.join(SITE_FOLDER).join("running.lock")).map_err(SiteError::host)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(std::fs::TryLockError::Error(error)) => Err(SiteError::host(error)),
        Err(std::fs::TryLockError::WouldBlock) => Err(BadInput::new("this class's site is already running")
            .in_file(class_folder.to_string_lossy())
            .mend("stop the other `wardroom class serve` first")
            .into()),
    }
}
