//! The readers of `system.json` and the log, which place each fault by line and path. Run it as `system` is run,
//! with `fuzz/seeds/system` and the folders in `tests/fixtures` as seeds.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| particle_author::fuzzing::document(bytes));
