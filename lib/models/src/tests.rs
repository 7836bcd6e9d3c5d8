//! A small manifest, served from loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::thread;

use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use tempfile::tempdir;

use super::pinned::Pinned;
use super::*;

fn manifest() -> Manifest {
    let pinned = |path, contents: &str| Pinned {
        path,
        bytes: contents.len() as u64,
        sha256: hex::encode(Sha256::digest(contents)).leak(),
    };
    Manifest {
        model: pinned("model.onnx", "weights"),
        voices: vec![pinned("voices/a.bin", "alto"), pinned("voices/b.bin", "bass")].leak(),
    }
}

/// The address of a server that answers each request's head, and then hangs up or stays silent.
fn serve_with(answer: impl Fn(&str) -> Vec<u8> + Send + 'static, hang_up: bool) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/file", listener.local_addr().unwrap());
    thread::spawn(move || {
        let mut held = Vec::new();
        for mut visitor in listener.incoming().flatten() {
            let lines = BufReader::new(&visitor).lines().map_while(Result::ok);
            let head: String = lines.take_while(|line| !line.is_empty()).collect();
            visitor.write_all(&answer(&head)).ok();
            held.extend((!hang_up).then_some(visitor));
        }
    });
    address
}

fn serve_raw(reply: Vec<u8>, hang_up: bool) -> String {
    serve_with(move |_| reply.clone(), hang_up)
}

fn serve(body: &[u8]) -> String {
    serve_raw([format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n", body.len()).as_bytes(), body].concat(), true)
}

fn packed(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        archive.append_data(&mut header, format!("package/{name}"), contents.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

fn package(files: &[(&str, &str)]) -> String {
    serve(&packed(files))
}

fn mirror() -> Addresses {
    let voices = package(&[("README.md", "hello"), ("voices/b.bin", "bass"), ("voices/a.bin", "alto")]);
    Addresses { model: serve(b"weights"), voices, patience: Duration::from_secs(30) }
}

fn not_found() -> String {
    serve_raw(b"HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n".to_vec(), true)
}

fn fetch(folder: &Path, addresses: Addresses) -> Result<Outcome, Error> {
    fill(folder, &manifest(), &Source::Internet(addresses), &mut |_| {})
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn files_are_fetched_once_with_progress_and_left_readable_by_all() {
    let home = tempdir().unwrap();
    let folder = home.path().join("cache/models");
    let mut reports = Vec::new();
    assert_eq!(
        fill(&folder, &manifest(), &Source::Internet(mirror()), &mut |progress| reports.push(progress)).unwrap(),
        Outcome::Prepared
    );
    assert_eq!(reports.last(), Some(&Progress { done: 15, total: 15 }));
    assert_eq!([names(&folder), names(&folder.join("voices"))], [["model.onnx", "voices"], ["a.bin", "b.bin"]]);
    for (path, mode) in [("", 0o755), ("voices", 0o755), ("voices/a.bin", 0o644), ("model.onnx", 0o644)] {
        assert_eq!(fs::metadata(folder.join(path)).unwrap().permissions().mode() & 0o777, mode, "{path}");
    }
    assert_eq!(
        fetch(&folder, Addresses { model: not_found(), voices: not_found(), ..mirror() }).unwrap(),
        Outcome::AlreadyThere
    );
}

#[test]
fn only_a_damaged_file_is_fetched_again() {
    let folder = tempdir().unwrap();
    fetch(folder.path(), mirror()).unwrap();
    fs::write(folder.path().join("voices/a.bin"), "ALTO").unwrap();
    assert_eq!(fetch(folder.path(), Addresses { model: not_found(), ..mirror() }).unwrap(), Outcome::Prepared);
    assert_eq!(fs::read_to_string(folder.path().join("voices/a.bin")).unwrap(), "alto");
}

#[test]
fn a_bad_download_names_its_cause_and_leaves_no_model() {
    let half = b"HTTP/1.1 200 OK\r\ncontent-length: 7\r\n\r\nwei".to_vec();
    let brief = Duration::from_millis(500);
    for (addresses, cause) in [
        (Addresses { model: serve(b"WEIGHTS"), ..mirror() }, "SHA-256"),
        (Addresses { model: serve(b"weights and more"), ..mirror() }, "SHA-256"),
        (Addresses { model: not_found().replace("//", "//me:secret@"), ..mirror() }, "404"),
        (Addresses { model: serve_raw(half.clone(), true), ..mirror() }, "end of file"),
        (Addresses { model: serve_raw(half, false), patience: brief, ..mirror() }, "timed out"),
        (Addresses { voices: package(&[("voices/a.bin", "alto")]), ..mirror() }, "does not hold voices/b.bin"),
        (Addresses { voices: serve(b"<html>Sign in to the guest network</html>"), ..mirror() }, "gzip"),
    ] {
        let folder = tempdir().unwrap();
        let message = fetch(folder.path(), addresses).unwrap_err().to_string();
        assert!(
            message.contains(cause) && message.contains("http://127.0.0.1") && !message.contains("secret"),
            "{message}"
        );
        assert!(!folder.path().join("model.onnx").exists(), "{message}");
    }
}

#[test]
fn files_can_come_from_a_folder_in_either_layout() {
    let (first, second, third) = (tempdir().unwrap(), tempdir().unwrap(), tempdir().unwrap());
    let copy = |to: &Path| fill(to, &manifest(), &Source::Folder(first.path().to_owned()), &mut |_| {});
    assert!(copy(second.path()).unwrap_err().to_string().contains("voices/a.bin: No such file"));

    fetch(first.path(), mirror()).unwrap();
    assert_eq!(copy(second.path()).unwrap(), Outcome::Prepared);
    fs::create_dir(first.path().join("onnx")).unwrap();
    fs::rename(first.path().join("model.onnx"), first.path().join("onnx/model.onnx")).unwrap();
    copy(third.path()).unwrap();
    assert_eq!(fs::read_to_string(third.path().join("model.onnx")).unwrap(), "weights");
}

#[test]
fn the_two_downloads_will_do_as_a_folder_and_a_wrong_file_there_is_named() {
    let (downloads, folder) = (tempdir().unwrap(), tempdir().unwrap());
    let source = Source::Folder(downloads.path().to_owned());
    let voices = packed(&[("voices/a.bin", "alto"), ("voices/b.bin", "bass")]);
    fs::write(downloads.path().join(PACKAGE_FILE), voices).unwrap();
    fs::write(downloads.path().join("model.onnx"), "a pointer to the weights").unwrap();
    let refusal = fill(folder.path(), &manifest(), &source, &mut |_| {}).unwrap_err();
    assert!(matches!(refusal, Error::Checksum { file: "model.onnx", .. }), "{refusal}");
    assert_eq!(names(folder.path()), ["voices"]);

    fs::write(downloads.path().join("model.onnx"), "weights").unwrap();
    fill(folder.path(), &manifest(), &source, &mut |_| {}).unwrap();
    assert_eq!(names(folder.path()), ["model.onnx", "voices"]);
}

#[test]
fn an_interrupted_download_carries_on_or_else_starts_again() {
    const WHOLE: &[u8] = b"HTTP/1.1 200 OK\r\ncontent-length: 7\r\n\r\nweights";
    const REST: &[u8] = b"HTTP/1.1 206 Partial Content\r\ncontent-length: 4\r\n\r\nghts";
    const BUSY: &[u8] = b"HTTP/1.1 503 Busy\r\ncontent-length: 0\r\n\r\n";
    for (begun, to_a_range, otherwise) in [("wei", REST, BUSY), ("wei", WHOLE, BUSY), ("WEI", REST, WHOLE)] {
        let folder = tempdir().unwrap();
        let cut_off = format!("HTTP/1.1 200 OK\r\ncontent-length: 7\r\n\r\n{begun}");
        let model = serve_raw(cut_off.into_bytes(), true);
        fetch(folder.path(), Addresses { model, ..mirror() }).unwrap_err();

        let answer = move |head: &str| if head.contains("range: bytes=3-") { to_a_range } else { otherwise }.to_vec();
        let source = Source::Internet(Addresses { model: serve_with(answer, true), ..mirror() });
        let mut last = None;
        fill(folder.path(), &manifest(), &source, &mut |progress| last = Some(progress)).unwrap();
        assert_eq!(last, Some(Progress { done: 7, total: 7 }));
        assert_eq!(fs::read_to_string(folder.path().join("model.onnx")).unwrap(), "weights");
        assert_eq!(names(folder.path()), ["model.onnx", "voices"]);
    }
}

#[test]
fn mirrors_are_named_as_for_the_hubs_and_the_registrys_own_clients() {
    let with = |settings: &[(&str, &str)]| {
        Addresses::from_settings(|name| settings.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned()))
    };
    let mirrored = with(&[("HF_ENDPOINT", "http://hub.test/"), ("NPM_CONFIG_REGISTRY", " http://npm.test/all ")]);
    assert_eq!(mirrored.model, format!("http://hub.test/{MODEL_IN_HUB}"));
    assert_eq!(mirrored.voices, "http://npm.test/all/kokoro-js/-/kokoro-js-1.2.1.tgz");
    let one_file = with(&[("HF_ENDPOINT", "http://hub.test"), ("REELWRIGHT_VOICE_MODEL_URL", "http://own.test/m")]);
    assert_eq!(one_file.model, "http://own.test/m");
    assert_eq!(with(&[("HF_ENDPOINT", ""), ("npm_config_registry", "")]), Addresses::default());

    let refusal = fetch(tempdir().unwrap().path(), with(&[("npm_config_registry", "npm.test")])).unwrap_err();
    assert!(refusal.to_string().contains("not an http:// or https:// address"), "{refusal}");
}

#[test]
fn of_two_preparing_at_once_one_does_the_work() {
    let folder = tempdir().unwrap();
    let outcomes = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| fetch(folder.path(), mirror()))).map(|one| one.join().unwrap().unwrap())
    });
    assert!(outcomes.contains(&Outcome::Prepared) && outcomes.contains(&Outcome::AlreadyThere));
}
