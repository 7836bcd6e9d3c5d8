//! Running the files of `tests/browser`.

use std::process::Command;

use super::{Appliance, OWNER};

fn node(file: &str) -> Command {
    let mut node = Command::new("node");
    node.current_dir(env!("CARGO_MANIFEST_DIR"));
    node.args(["--import", "tsx", "--test-reporter", "spec", &format!("tests/browser/{file}")]);
    node
}

/// Gives what it printed, or fails with that.
#[track_caller]
fn finish(node: &mut Command) -> String {
    let output = node.output().expect("Node runs the browser's stories");
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{printed}{}", String::from_utf8_lossy(&output.stderr));
    printed.into()
}

/// For a file that needs no appliance.
#[track_caller]
pub fn run_in_node(file: &str) {
    finish(&mut node(file));
}

#[track_caller]
pub fn tell(story: &str, appliance: Appliance) -> String {
    finish(
        node(story)
            .env("STORY_SITE", appliance.stranger().url)
            .env("STORY_OWNER", OWNER)
            .env("STORY_INBOX", format!("{}/inbox", appliance.setup.resend.server.url))
            .env("STORY_RWCTL", env!("CARGO_BIN_EXE_rwctl"))
            .env("STORY_COMMAND", env!("CARGO_BIN_EXE_reelwright"))
            .env("REELWRIGHT_DATA", appliance.data()),
    )
}
