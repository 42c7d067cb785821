//! What the instructor should know, on their page and in the log.

use std::collections::BTreeMap;
use std::sync::Mutex;

use wardroom_cluster::Event;
use wardroom_web::shared::locked;

pub(crate) struct Notices {
    by_topic: Mutex<BTreeMap<&'static str, String>>,
    log: Box<dyn Fn(&str) + Send + Sync>,
}

impl Notices {
    pub(crate) fn new(log: impl Fn(&str) + Send + Sync + 'static) -> Notices {
        Notices { by_topic: Mutex::default(), log: Box::new(log) }
    }

    /// Writes a notice to the log, and not to the page.
    pub(crate) fn log(&self, notice: &str) {
        (self.log)(notice);
    }

    /// Shows a notice in place of its topic's last one, and logs it if it is new.
    pub(crate) fn set(&self, topic: &'static str, notice: String) {
        let mut by_topic = locked(&self.by_topic);
        if by_topic.get(topic) != Some(&notice) {
            self.log(&notice);
            by_topic.insert(topic, notice);
        }
    }

    pub(crate) fn clear(&self, topic: &'static str) {
        locked(&self.by_topic).remove(topic);
    }

    pub(crate) fn all(&self) -> Vec<String> {
        locked(&self.by_topic).values().cloned().collect()
    }

    /// Passes on what a NATS coordinator has to say.
    pub(crate) fn add_cluster_event(&self, event: Event) {
        match event {
            Event::Crew { workers: 0, .. } => {
                let waiting = "no worker is at work; marks and the ladder wait for `wardroom worker --nats URL`";
                self.set("workers", waiting.to_owned());
            }
            Event::Crew { .. } => self.clear("workers"),
            Event::Notice(notice) => self.set("workers", notice),
            _ => {}
        }
    }
}
