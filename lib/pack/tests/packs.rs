use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;
use std::path::Path;

use rw_pack::{Contents, Git, Layout, Limits, unpack};
use rw_wire::Outcome;
use rw_wire::show::Person;
use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const LIMITS: Limits = Limits { bytes: 32 << 20, room: None };
const SHOW: [(&str, &[u8]); 2] = [("sets/café.json", b"a set"), ("show.json", b"{}")];

fn zipped<N: ToString>(entries: impl IntoIterator<Item = (N, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn show_with(name: &str, bytes: &[u8]) -> Vec<u8> {
    zipped([("files/show.json", &b"{}"[..]), (name, bytes)])
}

fn replaced(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

fn unpacked(pack: &[u8], limits: Limits) -> Outcome<TempDir> {
    let folder = tempdir().unwrap();
    unpack(pack, None, limits, folder.path()).map(|()| folder)
}

/// Like `bad_pack: …`.
fn refusal(pack: &[u8]) -> String {
    let refusal = unpacked(pack, LIMITS).unwrap_err();
    format!("{}: {}", refusal.code, refusal.message)
}

#[track_caller]
fn assert_refused(pack: &[u8], code: &str, words: &str) {
    let refusal = refusal(pack);
    assert!(refusal.starts_with(code) && refusal.contains(words), "{refusal}");
}

#[track_caller]
fn assert_is_the_show(folder: &Path) {
    let entries =
        WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
    let files: Vec<_> = files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect();
    assert_eq!(files, SHOW.map(|(name, bytes)| (folder.join(name), bytes.to_vec())));
}

fn commit(folder: &Path, message: &str) {
    let ivy = Person { id: "u_1".parse().unwrap(), name: "Ivy".into(), email: "ivy@example.test".parse().unwrap() };
    Git(folder).commit_all(&ivy, message).unwrap();
}

/// With a commit of whatever `before` does, and then one of the show.
fn show_folder(before: impl FnOnce(&Path)) -> TempDir {
    let folder = tempdir().unwrap();
    Git(folder.path()).init().unwrap();
    before(folder.path());
    commit(folder.path(), "First");
    Git(folder.path()).run(["rm", "-r", "--force", "."]).unwrap();
    fs::create_dir(folder.path().join("sets")).unwrap();
    SHOW.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    commit(folder.path(), "Second");
    folder
}

fn packed(folder: &Path, layout: Layout) -> Vec<u8> {
    let (mut contents, file) = (Contents::of(folder).unwrap(), tempfile::NamedTempFile::new().unwrap());
    contents.add_history(folder).unwrap();
    contents.write(layout, file.as_file()).unwrap();
    fs::read(file).unwrap()
}

#[test]
fn a_show_and_its_history_come_back_from_either_layout() {
    let show = show_folder(|_| {});
    fs::create_dir(show.path().join(".reelwright")).unwrap();
    fs::write(show.path().join(".reelwright/render.mp4"), "film").unwrap();

    for layout in [Layout::Upload, Layout::Download(&"tea".parse().unwrap())] {
        let pack = packed(show.path(), layout);
        let folder = unpacked(&pack, LIMITS).unwrap();

        assert_is_the_show(folder.path());
        assert_eq!(Git(folder.path()).run(["log", "--format=%an: %s"]).unwrap(), "Ivy: Second\nIvy: First\n");
        assert_eq!(packed(show.path(), layout), pack);
    }
}

#[test]
fn a_download_that_was_unzipped_is_packed_with_its_history() {
    let (pack, desktop) =
        (packed(show_folder(|_| {}).path(), Layout::Download(&"tea".parse().unwrap())), tempdir().unwrap());
    zip::ZipArchive::new(Cursor::new(pack)).unwrap().extract(&desktop).unwrap();

    let folder = unpacked(&packed(&desktop.path().join("tea"), Layout::Upload), LIMITS).unwrap();

    assert_eq!(Git(folder.path()).run(["log", "--format=%s"]).unwrap(), "Second\nFirst\n");
}

#[test]
fn a_history_is_found_beside_a_shows_loose_files() {
    let pack = packed(show_folder(|_| {}).path(), Layout::Upload);
    let mut bundle = Vec::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(pack)).unwrap();
    std::io::copy(&mut archive.by_name("history.bundle").unwrap(), &mut bundle).unwrap();

    let folder = unpacked(&zipped(SHOW.into_iter().chain([("tea.bundle", &bundle[..])])), LIMITS).unwrap();

    assert_is_the_show(folder.path());
    assert_eq!(Git(folder.path()).run(["log", "--format=%s"]).unwrap(), "Second\nFirst\n");
}

#[test]
fn a_pack_is_the_same_however_it_was_zipped_again() {
    let renamed = |rename: fn(&str) -> String| SHOW.map(|(name, bytes)| (rename(name), bytes));
    let litter = [
        "__MACOSX/My Show/tea/._show.json",
        "My Show/.DS_Store",
        "My Show/tea/sets/Thumbs.db",
        "desktop.ini",
        "My Show/tea/",
    ];
    let finder = renamed(|name| format!("My Show/tea/{}", name.replace('é', "e\u{301}")));
    let mut streamed = ZipWriter::new_stream(Vec::new());
    for (name, bytes) in SHOW {
        streamed.start_file(format!("./files/{name}"), SimpleFileOptions::default().large_file(true)).unwrap();
        streamed.write_all(bytes).unwrap();
    }
    let unmarked = |to: &str| zipped(SHOW.map(|(name, bytes)| (name.replace('é', to), bytes)));

    for pack in [
        zipped(SHOW),
        zipped(finder.into_iter().chain(litter.map(|name| (name.into(), &b""[..])))),
        zipped(renamed(|name| format!("files/{name}").replace('/', "\\"))),
        replaced(unmarked("X"), b"cafX", b"caf\x82"),
        replaced(unmarked("XX"), b"cafXX", "café".as_bytes()),
        streamed.finish().unwrap().into_inner(),
    ] {
        assert_is_the_show(unpacked(&pack, LIMITS).unwrap().path());
    }
}

#[test]
fn what_does_not_belong_in_a_pack_is_named() {
    for (name, words) in [
        ("files/../../escape", "points outside"),
        ("files\\..\\..\\escape", "points outside"),
        ("/etc/escape", "points outside"),
        ("C:\\escape", "points outside"),
        ("files/.git/hooks/post-commit", "git's own"),
        ("files/sets/.GIT ./config", "git's own"),
        ("files/.gitattributes", "git's own"),
        ("files/a\nb", "“files/a?b” has a control character"),
        (&format!("files/{}z", "a/".repeat(20)), "too many folders deep"),
        (&format!("files/{}", "a".repeat(300)), "too long a name"),
        ("other/show.json", "outside the show's folder"),
        ("files/show.json/x", "two things called “show.json”"),
        ("files\\show.json", "two things called “show.json”"),
    ] {
        assert_refused(&show_with(name, b"x"), "bad_pack", words);
    }
    let mut linked = ZipWriter::new_append(Cursor::new(zipped(SHOW))).unwrap();
    linked.add_symlink("sets/attic.png", "../show.json", SimpleFileOptions::default()).unwrap();
    assert_refused(&linked.finish().unwrap().into_inner(), "bad_pack", "“sets/attic.png” is a link");
    assert_refused(&zipped([("notes.txt", "hello")]), "bad_pack", "no show.json");
    assert_refused(&zipped([("tea.zip", zipped(SHOW))]), "bad_pack", "only another zip");
}

#[test]
fn a_pack_that_is_cut_short_or_has_any_byte_changed_never_gives_other_files() {
    let pack = zipped([("show.json", "{\"title\": \"Tea\"}")]);
    assert_refused(&pack[..pack.len() / 2], "bad_pack", "only part of one");
    assert_eq!(unpack(&pack[..], Some("00"), LIMITS, tempdir().unwrap().path()).unwrap_err().code, "checksum_mismatch");

    for at in 0..pack.len() {
        let mut damaged = pack.clone();
        damaged[at] ^= 0x55;
        match unpacked(&damaged, LIMITS) {
            Ok(folder) => assert_eq!(fs::read(folder.path().join("show.json")).unwrap(), b"{\"title\": \"Tea\"}"),
            Err(refusal) => {
                assert!(["bad_pack", "too_large"].contains(&&*refusal.code), "byte {at}: {refusal}")
            }
        }
    }
}

#[test]
fn size_count_ratio_and_room_are_bounded() {
    let (small, code) = (show_with("files/a", &[0; 4000]), |pack, limits| unpacked(pack, limits).unwrap_err().code);
    assert_eq!(code(&small, Limits { bytes: 100, room: None }), "too_large");
    assert_eq!(code(&small, Limits { bytes: 2000, room: None }), "too_large");
    assert_eq!(code(&small, Limits { room: Some(2000), ..LIMITS }), "quota_storage");

    let declaring = |size: u32| replaced(small.clone(), &4000_u32.to_le_bytes(), &size.to_le_bytes());
    assert_refused(&declaring(20 << 20), "too_large", "100 times");
    assert_refused(&declaring(10), "bad_pack", "“a” cannot be unzipped");

    let mut crowded = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..=5000).for_each(|number| crowded.start_file(number, stored).unwrap());
    assert_refused(&crowded.finish().unwrap().into_inner(), "too_large", "5000 files");
}

#[test]
fn a_history_must_be_whole_and_hold_only_files() {
    let linked = show_folder(|folder| symlink("show.json", folder.join("way-out")).unwrap());
    assert_refused(&packed(linked.path(), Layout::Upload), "bad_history", "“way-out” is a link");
    assert_refused(&show_with("history.bundle", b"nonsense"), "bad_history", "history.bundle");

    let show = show_folder(|_| {});
    let bundle_of = |commits| {
        Git(show.path()).run(["bundle", "create", "made.bundle", commits]).unwrap();
        fs::read(show.path().join("made.bundle")).unwrap()
    };
    assert_refused(&show_with("history.bundle", &bundle_of("main~1..main")), "bad_history", "prerequisite");
    let whole = bundle_of("main");
    assert_refused(&show_with("history.bundle", &whole[..whole.len() - 30]), "bad_history", "cannot be used");

    // git itself would not make such a tree.
    let git = Git(show.path());
    let inner = hex::decode(git.run(["rev-parse", "HEAD:sets"]).unwrap().trim()).unwrap();
    fs::write(show.path().join("tree"), [&b"40000 .git\0"[..], &inner].concat()).unwrap();
    let tree = git.run(["hash-object", "-w", "--literally", "-t", "tree", "tree"]).unwrap();
    let hooked = git
        .run(["-c", "user.name=Ivy", "-c", "user.email=ivy@example.test", "commit-tree", "-m", "Hook", tree.trim()])
        .unwrap();
    git.run(["update-ref", "refs/heads/hooked", hooked.trim()]).unwrap();
    assert_refused(&show_with("history.bundle", &bundle_of("hooked")), "bad_history", "hasDotgit");
}

#[test]
fn attributes_in_a_history_have_no_say_over_what_is_committed() {
    let show = show_folder(|_| {});
    fs::write(show.path().join(".gitattributes"), "* text eol=lf\n").unwrap();
    commit(show.path(), "Attributes");
    let folder = unpacked(&packed(show.path(), Layout::Upload), LIMITS).unwrap();
    assert_is_the_show(folder.path());

    fs::write(folder.path().join("show.json"), "{}\r\n").unwrap();
    commit(folder.path(), "Upload");

    assert_eq!(Git(folder.path()).run(["show", "HEAD:show.json"]).unwrap(), "{}\r\n");
}

#[test]
fn a_folder_with_a_link_in_it_is_not_packed() {
    let folder = tempdir().unwrap();
    File::create(folder.path().join("show.json")).unwrap();
    symlink("show.json", folder.path().join("twin.json")).unwrap();

    assert!(Contents::of(folder.path()).err().unwrap().to_string().contains("“twin.json” is a link"));
}
