//! Sorting short lists in little code. Each use of the standard library's sort adds 2 kB to every web game's download.

use std::cmp::Ordering;

/// A stable sort that allocates nothing. It is for a few hundred items, or for more that are nearly in order.
pub(crate) fn sort_few<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for next in 1..items.len() {
        let place = items[..next].partition_point(|earlier| compare(earlier, &items[next]).is_le());
        for index in (place..next).rev() {
            items.swap(index, index + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items: Vec<(bool, bool, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| (item.0, item.1));
            sort_few(&mut items, |a, b| (a.0, a.1).cmp(&(b.0, b.1)));
            assert_eq!(items, expected);
        }
    }
}
