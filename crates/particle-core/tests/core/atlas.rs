//! Packing pictures into one texture.

use crate::support::config;
use particle_core::atlas::{Atlas, Place};
use proptest::prelude::*;

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_level_of_every_picture_has_texels_of_its_own(sizes in prop::collection::vec([1..70_u32, 1..70], 0..12)) {
        let atlas = Atlas::pack(&sizes);
        let [width, height] = atlas.size();
        let mut texels = vec![[0; 4]; (width * height) as usize];
        let ink = |index: usize| [index as u8, 7, 9, 255];
        for (index, [across, down]) in sizes.iter().enumerate() {
            atlas.paint(index, &vec![ink(index); (across * down) as usize], &mut texels);
        }
        let mut areas = 0;
        for (index, place) in atlas.places().iter().enumerate() {
            prop_assert_eq!((place.size, place.levels().last().unwrap().size), (sizes[index], [1, 1]));
            for Place { corner: [left, top], size: [across, down], .. } in place.levels() {
                prop_assert!(left + across <= width);
                let mut rows = (top..top + down).map(|row| &texels[(row * width + left) as usize..][..across as usize]);
                prop_assert!(rows.all(|row| row.iter().all(|texel| *texel == ink(index))));
                areas += across * down;
            }
        }
        prop_assert_eq!(texels.iter().filter(|texel| texel[3] > 0).count(), areas as usize);
    }
}

#[test]
fn levels_are_premultiplied_means() {
    let atlas = Atlas::pack(&[[3, 1]]);
    let mut texels = [[0; 4]; 6];
    atlas.paint(0, &[[255, 0, 0, 101], [0, 255, 0, 255], [0, 0, 255, 255]], &mut texels);
    assert_eq!(texels[..4], [[101, 0, 0, 101], [0, 255, 0, 255], [0, 0, 255, 255], [50, 128, 0, 178]]);
}

#[test]
fn it_keeps_within_what_every_gpu_takes_for_as_long_as_it_can() {
    let side = |count: usize| Atlas::pack(&vec![[1024; 2]; count]).size().into_iter().max().unwrap();
    assert_eq!([1, 8].map(side), [1536, 4096]);
    assert!((4097..8192).contains(&side(9)));
    assert_eq!(Atlas::pack(&[]).size(), [1, 1]);
}
