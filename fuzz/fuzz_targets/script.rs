//! Scripts, and through them every flag's value. Run it as `system` is run, with `fuzz/seeds/script` and
//! `fuzz/script.dict`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| particle_author::fuzzing::script(bytes, bytes.len().is_multiple_of(2)));
