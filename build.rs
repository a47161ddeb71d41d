//! Links GCC's unwinder into the program on Linux, because each shared library adds to the time of every run.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let is_native = variable("HOST") == variable("TARGET") && variable("RUSTC_LINKER").is_empty();
    if is_native && variable("TARGET").ends_with("-linux-gnu") {
        let answer = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output().map(|it| it.stdout);
        let archive = String::from_utf8(answer.unwrap_or_default()).unwrap_or_default();
        if Path::new(archive.trim()).is_absolute() {
            println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{},--no-whole-archive", archive.trim());
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
