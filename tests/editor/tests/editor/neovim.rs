//! A real client, set up with the manual's own lines.

use std::process::Command;

use super::*;

#[test]
fn neovim_shows_mends_and_renames() {
    let package = Path::new(PACKAGE);
    let install = Command::new(package.join("../install-tools"))
        .arg("editor")
        .output()
        .unwrap();
    assert!(
        install.status.success(),
        "{}",
        String::from_utf8_lossy(&install.stderr)
    );
    let neovim = Path::new(str::from_utf8(&install.stdout).unwrap().trim()).join("bin/nvim");

    let manual = fs::read_to_string(package.join("../../docs/editors.md")).unwrap();
    let (_, rest) = manual.split_once("```lua\n").unwrap();
    let setup = rest
        .split("```")
        .next()
        .unwrap()
        .replace("{ 'shader-lsp' }", &format!("{{ {SERVER:?} }}"));
    let folder = Folder::with("neovim", &[("init.lua", &setup)]);
    let output = Command::new(neovim)
        .args(["--headless", "--clean", "-n", "-u"])
        .arg(folder.0.join("init.lua"))
        .args(["-l", "tests/editor/session.lua"])
        .env("XDG_STATE_HOME", &folder.0)
        .current_dir(package)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && said.contains("all done"),
        "{said}"
    );
}
