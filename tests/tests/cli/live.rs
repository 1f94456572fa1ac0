//! The live stream, against listeners on loopback.

use crate::with_sparks;
use particle_tests::{Outcome, Studio};
use serde_json::{Value, json};
use std::io::Read;
use std::net::TcpListener;

const TOKEN: &str = "very-secret";

fn listen(studio: &Studio, host: &str) -> TcpListener {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("{host}:{}", listener.local_addr().unwrap().port());
    studio.configure(json!({"live": {"endpoint": endpoint, "token": TOKEN}}));
    listener
}

fn render(studio: &Studio, flags: &str) -> Outcome {
    let outcome = studio.ok(&format!("render --json {flags}"));
    assert!(!outcome.out.contains(TOKEN) && !outcome.err.contains(TOKEN));
    outcome
}

/// Its message is larger than a socket's buffers usually are.
fn with_vast_system() -> Studio {
    let [studio, _] = with_sparks();
    studio.apply(&format!("rename-emitter --name sparks --to {}", "n".repeat(4_000_000)));
    studio
}

#[test]
fn a_watcher_gets_the_header_a_full_frame_and_the_system() {
    for (studio, host) in with_sparks().into_iter().zip(["127.0.0.1", "localhost"]) {
        let (listener, mut message) = (listen(&studio, host), Vec::new());
        render(&studio, "--frame 45 --size 64");
        listener.accept().unwrap().0.read_to_end(&mut message).unwrap();
        let (header, payloads) = message.split_at(message.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        let system = studio.bytes("system.json");
        let png = payloads.strip_suffix(&system[..]).unwrap();
        let expected = json!({
            "token": TOKEN, "frame": 0, "operation": "render", "operationCount": 2,
            "length": png.len(), "systemLength": system.len(),
        });
        assert_eq!(serde_json::from_slice::<Value>(header).unwrap(), expected);
        assert!(studio.write("sent.png", png).picture("sent.png").2.iter().filter(|pixel| pixel[3] > 0).count() > 20);
    }
}

#[test]
fn render_claims_only_to_have_sent_the_stream() {
    let [studio, _] = with_sparks();
    let listener = listen(&studio, "127.0.0.1");
    let sent = format!("sent to {} (a watcher does not confirm", listener.local_addr().unwrap());
    assert!(!studio.ok("render --frame 0 --size 8").says(&sent).out.contains("streamed"));
}

#[test]
fn a_watcher_that_hangs_up_is_not_called_unreachable() {
    let studio = with_vast_system();
    let listener = listen(&studio, "127.0.0.1");
    let watcher = std::thread::spawn(move || listener.accept().unwrap().0.read_exact(&mut [0]).unwrap());
    let outcome = render(&studio, "--frame 0 --size 8");
    watcher.join().unwrap();
    assert!(!outcome.err.contains("cannot reach"), "{}", outcome.err);
}

#[test]
fn an_absent_watcher_or_a_bad_block_is_only_a_warning() {
    let [studio, _] = with_sparks();
    // A connection's own end is a port that nothing listens on, and that no other test can take.
    let listener = listen(&studio, "127.0.0.1");
    let held = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    studio.configure(json!({"live": {"endpoint": held.local_addr().unwrap().to_string(), "token": TOKEN}}));
    render(&studio, "--frame 0 --size 8").complains("cannot reach the watcher");
    studio.configure(json!({"live": TOKEN}));
    render(&studio, "--frame 0 --size 8").complains("must be");
}

#[test]
fn a_watcher_that_never_reads_does_not_hold_the_render() {
    let studio = with_vast_system();
    let _stalled = listen(&studio, "127.0.0.1");
    assert_eq!(render(&studio, "--frame 0 --size 8").json()["written"], json!(["system.json", "frame.png"]));
}
