//! Lets libFuzzer drive the target that `FUZZ_TARGET` names. Its samples go into the folder `FUZZ_CORPUS` first.
#![no_main]

mod targets;

use std::path::PathBuf;
use std::sync::LazyLock;

use targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET must name a target")
});

fn write_samples() {
    let corpus = PathBuf::from(std::env::var_os("FUZZ_CORPUS").expect("FUZZ_CORPUS must name a folder"));
    for (index, sample) in TARGET.samples.iter().enumerate() {
        std::fs::write(corpus.join(format!("sample-{index}")), sample).expect("the corpus must be writable");
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |input: &[u8]| (TARGET.check)(&String::from_utf8_lossy(input)));
