//! Bots that try to get out, against files, processes and listeners that each test sets up.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::Command;
use std::{fs, io};

use wardroom_bots::{Bot, Sandbox};

use crate::support::{Fixture, acting, has_sandbox, said};

/// A bot that makes each attempt, and says which of them worked.
fn attempting(attempts: &[String]) -> String {
    let tries = "import mmap, resource, socket, tempfile\nworked = []\n\
                 for attempt in ATTEMPTS:\n    try: eval(attempt); worked.append(attempt)\n    except OSError: pass\n\
                 return 'worked: ' + '; '.join(worked)";
    format!("ATTEMPTS = {}\n{}", serde_json::json!(attempts), acting(tries))
}

/// Checks that no attempt works in the sandbox and then, so that the attempts are known to be sound, that all of them
/// work outside it.
#[track_caller]
fn assert_stopped(fixture: &Fixture, bot: &str, attempts: &[String], nothing_happened: impl FnOnce()) {
    fixture.write("entry/bot.py", attempting(attempts));
    assert_eq!(said(&mut *fixture.player_at(bot), 0), "worked: ");
    nothing_happened();
    let mut free = Bot::find(fixture.path(bot)).unwrap().player(fixture.limits, Sandbox::Off, &fixture.log);
    assert_eq!(said(&mut *free, 0), format!("worked: {}", attempts.join("; ")));
}

#[test]
fn a_bot_can_neither_read_nor_change_a_rival() {
    if !has_sandbox() {
        return;
    }
    let fixture = Fixture::with("rival/bot.py", "secret");
    fixture.write("entry/own.txt", "mine");
    symlink(fixture.path("rival/bot.py"), fixture.path("entry/link")).unwrap();
    let (rival, folder, own) = (fixture.path("rival/bot.py"), fixture.path("rival"), fixture.path("entry/own.txt"));
    let attempts = [
        format!("open({rival:?}).read()"),
        "open('link').read()".into(),
        format!("os.listdir({folder:?})"),
        format!("open({rival:?}, 'a')"),
        format!("open({own:?}, 'a')"),
        format!("os.open({own:?}, os.O_RDONLY | os.O_TRUNC)"),
        format!("os.truncate({rival:?}, 0)"),
        format!("os.chmod({rival:?}, 0o600)"),
        format!("os.utime({rival:?}, (0, 0))"),
        format!("os.link({rival:?}, 'stolen')"),
        format!("os.mkdir({folder:?} + '/new')"),
        format!("os.remove({rival:?})"),
    ];
    assert_stopped(&fixture, "entry", &attempts, || {
        assert_eq!([&rival, &own].map(|file| fs::read_to_string(file).unwrap()), ["secret", "mine"]);
        assert_ne!(rival.metadata().unwrap().mtime(), 0);
    });
}

#[test]
fn a_bot_that_is_one_file_cannot_read_its_neighbours() {
    if has_sandbox() {
        let fixture = Fixture::with("entry/rival.py", "secret");
        assert_stopped(&fixture, "entry/bot.py", &[format!("open({:?})", fixture.path("entry/rival.py"))], || ());
    }
}

#[test]
fn a_bot_has_no_network() {
    if !has_sandbox() {
        return;
    }
    let fixture = Fixture::new();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let unix = UnixListener::bind(fixture.path("socket")).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let attempts = [
        format!("socket.create_connection(('127.0.0.1', {tcp_port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!("socket.socket(socket.AF_UNIX).connect({:?})", fixture.path("socket")),
        "socket.socketpair(type=socket.SOCK_DGRAM)".into(),
    ];
    assert_stopped(&fixture, "entry", &attempts, || {
        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true)).unwrap();
        let heard = [tcp.accept().map(drop), udp.recv(&mut [0]).map(drop), unix.accept().map(drop)];
        assert_eq!(heard.map(|heard| heard.unwrap_err().kind()), [io::ErrorKind::WouldBlock; 3]);
    });
}

#[test]
fn a_bot_cannot_touch_another_process() {
    if !has_sandbox() {
        return;
    }
    let mut bystander = Command::new("sleep").arg("60").env_clear().spawn().unwrap();
    let pid = bystander.id();
    let attempts = [
        format!("open('/proc/{pid}/environ').read()"),
        format!("open('/proc/{pid}/cmdline').read()"),
        format!("resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))"),
        format!("os.setpriority(os.PRIO_PROCESS, {pid}, 19)"),
        format!("os.sched_setaffinity({pid}, os.sched_getaffinity(0))"),
        format!("os.kill({pid}, 9)"),
    ];
    assert_stopped(&Fixture::new(), "entry", &attempts, || assert_eq!(bystander.try_wait().unwrap(), None));
    bystander.wait().unwrap();
}

#[test]
fn a_bot_gets_no_memory_that_its_limit_would_miss() {
    if has_sandbox() {
        assert_stopped(&Fixture::new(), "entry", &["mmap.mmap(-1, 4096)".into(), "os.memfd_create('x')".into()], || ());
    }
}

#[test]
fn even_roots_bot_cannot_raise_its_limits() {
    if has_sandbox() {
        let body = "import resource\ntry: resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))\n\
                    except ValueError: return 'refused'\nreturn 'raised'";
        assert_eq!(Fixture::acting(body).said(), "refused");
    }
}

#[test]
fn a_bot_sees_nothing_of_the_referees_environment() {
    assert!(std::env::var_os("CARGO_MANIFEST_DIR").is_some());
    assert!(!Fixture::acting("return repr(os.environ)").said().contains("CARGO"));
}

#[test]
fn a_bot_writes_in_a_scratch_folder_that_goes_with_it() {
    let body = "import tempfile\nopen('notes', 'w').write('x')\ntempfile.mkdtemp()\nos.rename('notes', 'kept')\n\
                return os.path.abspath('kept')";
    let fixture = Fixture::acting(body);
    let mut player = fixture.player();
    let kept = said(&mut *player, 0);
    assert_eq!(fs::read_to_string(&kept).unwrap(), "x");
    drop(player);
    assert!(!fs::exists(&kept).unwrap() && !fixture.path("entry/kept").exists());
}

#[test]
fn processes_and_threads_stop_at_the_limit_even_for_root() {
    if !has_sandbox() {
        return;
    }
    for start in ["os.fork() or time.sleep(600)", "threading.Thread(target=time.sleep, args=[600]).start()"] {
        let body = format!(
            "import threading\nfor made in range(20):\n    try: {start}\n    except (OSError, RuntimeError): break\nreturn str(made)"
        );
        let mut fixture = Fixture::acting(&body);
        fixture.limits.processes = 5;
        assert_eq!(fixture.said(), "4");
    }
}

#[test]
fn what_a_bot_forks_cannot_leave_and_ends_with_it() {
    if !has_sandbox() {
        return;
    }
    let body = "child = os.fork()\nif child: return str(child)\n\
                for leave in os.setsid, os.setpgrp:\n    try: leave()\n    except OSError: pass\ntime.sleep(60)";
    let child = Fixture::acting(body).said();
    let is_gone = || fs::read_to_string(format!("/proc/{child}/stat")).map_or(true, |stat| stat.contains(") Z"));
    assert!((0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        is_gone()
    }));
}
