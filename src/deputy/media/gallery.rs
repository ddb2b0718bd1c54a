//! A product's images, their order and its cover.

use crate::catalog::{Entity, Id, Place, Shape, Slot, tables};

pub struct Gallery {
    media: Slot,
    position: Slot,
    /// Holds the id of a link, not of a media.
    cover: Place,
}

/// A row of `product_media`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    pub id: Id,
    pub media: Id,
}

/// What a row asks for, as far as its images are at hand.
#[derive(Debug, Default)]
pub struct Wish {
    pub listed: Vec<Id>,
    pub cover: Cover,
    pub removes: Removal,
    /// Whether a present cover stays although the list starts with another image.
    pub keeps_cover: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cover {
    #[default]
    Unsaid,
    None,
    Media(Id),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Removal {
    #[default]
    Nothing,
    Imported,
    All,
}

/// What a gallery's rules must know of a media.
pub trait Facts {
    fn is_imported(&self, media: Id) -> bool;

    fn is_video(&self, media: Id) -> bool;
}

impl Gallery {
    pub fn new(shape: &mut Shape) -> Self {
        let part = shape.part(&tables::PRODUCT_MEDIA);
        let [media, position] = ["media_id", "position"].map(|name| shape.slot(part, name));
        Self { media, position, cover: shape.place("product_media_id") }
    }

    /// The links in order, and the cover if it is among them.
    pub fn read(&self, product: &Entity) -> (Vec<Link>, Option<Link>) {
        let mut rows = Vec::from_iter(product.rows(self.media.part).iter());
        rows.sort_by_key(|row| (self.position.of(row).int(), row[0].id()));
        let links: Vec<Link> =
            rows.iter().filter_map(|row| Some(Link { id: row[0].id()?, media: self.media.of(row).id()? })).collect();
        let cover = links.iter().copied().find(|link| product.get(self.cover).id() == Some(link.id));
        (links, cover)
    }

    /// A link that an earlier row of the product has removed comes back with the id that it has in `stored`.
    pub fn apply(&self, wish: &Wish, product: &mut Entity, stored: &Entity, facts: &impl Facts) {
        let ((before, former_cover), (stored, _)) = (self.read(product), self.read(stored));
        let link =
            |media| stored.iter().copied().find(|it| it.media == media).unwrap_or(Link { id: Id::generate(), media });
        let after = wish.arrange(&before, facts, link);
        if after != before {
            product.clear(self.media.part);
            for (position, link) in (0..).zip(&after) {
                product.set(self.media.at(link.id), link.media);
                product.set(self.position.at(link.id), position);
            }
        }
        let cover = wish.choose_cover(&after, after != before, former_cover, facts);
        if cover != former_cover || wish.cover == Cover::None {
            product.set(self.cover, cover.map(|link| link.id));
        }
    }
}

impl Wish {
    /// What stays without being listed keeps its place. The listed images fill the other places, and then follow.
    fn arrange(&self, before: &[Link], facts: &impl Facts, link: impl Fn(Id) -> Link) -> Vec<Link> {
        let (mut unlisted, mut listed) = (before.to_vec(), Vec::<Link>::new());
        for &media in &self.listed {
            match unlisted.iter().position(|link| link.media == media) {
                Some(index) => listed.push(unlisted.remove(index)),
                None if listed.iter().any(|link| link.media == media) => {}
                None => listed.push(link(media)),
            }
        }
        let goes = |media| match self.removes {
            _ if self.listed.contains(&media) || self.cover == Cover::Media(media) => false,
            Removal::Nothing => false,
            Removal::Imported => facts.is_imported(media),
            Removal::All => true,
        };
        let mut listed = listed.into_iter();
        let place =
            |link: &Link| if unlisted.contains(link) && !goes(link.media) { Some(*link) } else { listed.next() };
        let mut after: Vec<Link> = before.iter().filter_map(place).collect();
        after.extend(listed);
        if let Cover::Media(media) = self.cover
            && after.iter().all(|link| link.media != media)
        {
            after.insert(0, link(media));
        }
        after
    }

    /// Unless the row names one, the cover moves only with the gallery, so that a merchant's choice outlasts a rerun.
    fn choose_cover(
        &self,
        links: &[Link],
        has_changed: bool,
        former: Option<Link>,
        facts: &impl Facts,
    ) -> Option<Link> {
        let present = former.filter(|link| links.contains(link));
        let link_of = |media| present.iter().chain(links).copied().find(|link| link.media == media);
        match self.cover {
            Cover::None => None,
            Cover::Media(media) => link_of(media),
            Cover::Unsaid if !has_changed => present,
            Cover::Unsaid if present.is_some_and(|link| self.keeps_cover || !self.listed.contains(&link.media)) => {
                present
            }
            Cover::Unsaid => {
                let mut candidates = self.listed.iter().copied().chain(links.iter().map(|link| link.media));
                candidates.find(|&media| !facts.is_video(media)).and_then(link_of).or(present)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Media are letters: capitals are uploads, and `v` is a video.
    struct Letters;

    impl Facts for Letters {
        fn is_imported(&self, media: Id) -> bool {
            media.0[0].is_ascii_lowercase()
        }

        fn is_video(&self, media: Id) -> bool {
            media.0[0] == b'v'
        }
    }

    fn wish(letters: &str, removes: Removal) -> Wish {
        Wish { listed: letters.bytes().map(|letter| Id([letter; 16])).collect(), removes, ..Wish::default() }
    }

    /// The product after each wish.
    fn after<const N: usize>(wishes: [&Wish; N]) -> [(Entity, String); N] {
        let mut shape = Shape::new(&tables::PRODUCT);
        let gallery = Gallery::new(&mut shape);
        let mut product = Entity::blank(&shape, Id::generate());
        wishes.map(|wish| {
            let stored = product.clone();
            gallery.apply(wish, &mut product, &stored, &Letters);
            let (links, cover) = gallery.read(&product);
            let letter =
                |link: &Link| format!("{}{}", link.media.0[0] as char, if cover == Some(*link) { "*" } else { "" });
            (product.clone(), links.iter().map(letter).collect())
        })
    }

    #[test]
    fn the_order_follows_the_cell_around_what_stays() {
        for (stored, listed, removes, expected) in [
            ("ab", "ba", Removal::Imported, "b*a"),
            ("aHb", "cb", Removal::Imported, "c*Hb"),
            ("Ha", "b", Removal::Imported, "H*b"),
            ("Ha", "aH", Removal::Imported, "a*H"),
            ("a", "bb", Removal::Nothing, "a*b"),
            ("", "va", Removal::Imported, "va*"),
            ("Ha", "", Removal::All, ""),
        ] {
            let [_, (_, found)] = after([&wish(stored, Removal::Nothing), &wish(listed, removes)]);
            assert_eq!(found, expected, "{stored} after {listed}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_wish_holds_at_once_and_spares_uploads(stored in "[a-dvHK]{0,5}", listed in "[a-dvHK]{1,5}", cover in "[a-eH]?") {
            let cover = cover.bytes().next().map_or(Cover::Unsaid, |letter| Cover::Media(Id([letter; 16])));
            let row = Wish { cover, ..wish(&listed, Removal::Imported) };
            let [_, (once, letters), (twice, _)] = after([&wish(&stored, Removal::Nothing), &row, &row]);

            prop_assert_eq!(once, twice);
            prop_assert!(stored.chars().filter(char::is_ascii_uppercase).all(|upload| letters.contains(upload)));
            let first_mentions = listed.char_indices().filter(|&(at, letter)| listed.find(letter) == Some(at));
            prop_assert!(first_mentions.map(|(_, letter)| letter).eq(letters.chars().filter(|&it| listed.contains(it))));
        }
    }
}
