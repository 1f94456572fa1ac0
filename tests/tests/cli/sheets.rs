//! The flags that choose what a sheet shows.

use crate::with_sparks;
use particle_tests::Studio;

fn height(studio: &Studio, flags: &str) -> u32 {
    studio.ok(&format!("render --sheet {flags}")).quietly();
    studio.picture("sheet.png").1
}

#[test]
fn times_and_views_set_the_rows() {
    let [_, studio] = with_sparks();
    let heights = ["--times 100", "--times 100,200,300,400,500,600,700,800", "--times 100 --views top,front,side"];
    let [one, two, three] = heights.map(|flags| height(&studio, &format!("--renderer cpu {flags}")));
    assert!(two > one + 200 && three > one + 500, "{one}, {two}, {three}");
}

#[test]
fn the_background_is_that_of_the_tiles() {
    let [studio, _] = with_sparks();
    height(&studio, "--background '#8c6'");
    let (_, _, pixels) = studio.picture("sheet.png");
    assert!(pixels.iter().filter(|&&pixel| pixel == [0x88, 0xcc, 0x66, 255]).count() > pixels.len() / 4);
}

#[test]
fn a_slip_in_them_is_named() {
    let [planar, spatial] = with_sparks();
    planar.ok("render --sheet --times 0.1,0.5").complains("in ms");
    planar.ok("render --sheet --times 90000").complains("past the end");
    planar.ok("render --sheet --background transparent").complains("opaque");
    planar.refuses(2, "render --times 100").complains("--sheet");
    planar.refuses(2, "render --sheet --times 1,x");
    planar.refuses(2, "render --sheet --times 1e9").complains("at most");
    planar.refuses(1, "render --sheet --views top").complains("particle-3d");
    spatial.refuses(2, "render --sheet --views front,back").complains("iso, front, side or top");
}
