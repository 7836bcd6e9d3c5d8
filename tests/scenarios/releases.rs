use std::fs;

use crate::harness::*;

#[test]
fn a_release_is_public_resumes_and_stays_in_its_folder() {
    at_each_base(|appliance| {
        let folder = appliance.data().join("releases/1.2.0-rc.1");
        fs::create_dir(&folder).unwrap();
        for name in ["Studio.AppImage", "SHA256SUMS", ".hidden"] {
            fs::write(folder.join(name), "0123456789").unwrap();
        }
        fs::create_dir(folder.join("more")).unwrap();
        std::os::unix::fs::symlink("/usr/bin/env", folder.join("link")).unwrap();
        let (anyone, path) = (appliance.stranger(), "/releases/1.2.0-rc.1/Studio.AppImage");

        let whole = anyone.get(&format!("{}{path}", appliance.origin));
        assert_eq!(
            ["content-type", "content-disposition", "cache-control"].map(|name| whole.header(name)),
            [
                "application/vnd.appimage",
                "attachment; filename=\"Studio.AppImage\"",
                "public, max-age=31536000, immutable"
            ]
        );
        let resuming = |held| anyone.with("range", "bytes=6-").with("if-range", held).get(path).text();
        assert_eq!(
            [resuming(whole.header("last-modified")), resuming("Fri, 01 Jan 2100 00:00:00 GMT")],
            ["6789", "0123456789"]
        );
        let head = anyone.send("HEAD", "/releases/1.2.0-rc.1/SHA256SUMS", "");
        assert_eq!((head.header("content-length"), head.header("content-type")), ("10", "text/plain; charset=utf-8"));
        assert_eq!(anyone.send("PUT", path, "new").status, 405);

        for name in [".hidden", "more", "link", "missing", "..%2F..%2Fauth%2Freelwright.db"] {
            assert_eq!(anyone.get(&format!("/releases/1.2.0-rc.1/{name}")).status, 404, "{name}");
        }
    });
}
