//! Guesses our column from a supplier's English or German header. Only a person applies a guess.

use super::names::letters;
use super::{Column, Field, identify};
use crate::catalog::{Id, Shop};

/// Without spaces and signs, and with `ae` for `ä`. A word may stand for several columns: the first that the data type
/// has and the file lacks is suggested.
const WORDS: &[(&str, &str)] = &[
    (
        "product_number",
        "sku articleno articlenumber articlenr itemno itemnumber itemcode productno productcode ordernumber artikelnummer
         artikelnr artnr artnummer produktnummer produktnr bestellnummer bestellnr artikelcode",
    ),
    ("parent_product_number", "parent parentsku mastersku parentnumber vaterartikel hauptartikel elternartikel"),
    (
        "name",
        "title productname producttitle itemname articlename shortdesc bezeichnung artikelbezeichnung artikelname
         produktname produktbezeichnung titel kurztext",
    ),
    (
        "description",
        "desc longdesc longdescription productdescription bodyhtml beschreibung artikelbeschreibung produktbeschreibung
         langtext langbeschreibung",
    ),
    ("meta_title", "seotitle pagetitle metatitel seotitel seitentitel"),
    ("meta_description", "seodescription metabeschreibung seobeschreibung"),
    ("keywords", "metakeywords schluesselwoerter"),
    ("search_keywords", "searchterms suchbegriffe suchwoerter"),
    (
        "price",
        "grossprice salesprice sellingprice retailprice preis bruttopreis preisbrutto brutto vk vkbrutto vkpreis
         verkaufspreis verkaufspreisbrutto",
    ),
    ("price_net", "netprice nettopreis preisnetto netto vknetto nettovk verkaufspreisnetto"),
    ("list_price", "rrp msrp compareatprice uvp streichpreis listenpreis"),
    ("purchase_price", "ekbrutto einkaufspreisbrutto"),
    // Between businesses, a bare price is net.
    ("purchase_price_net", "cost costprice buyingprice ek eknetto ekpreis einkaufspreis einkaufspreisnetto"),
    ("tax_rate", "vat vatrate mwst mwstsatz ust ustsatz steuer steuersatz mehrwertsteuer"),
    (
        "stock",
        "qty quantity quantityonstock stockquantity stocklevel inventory onhand bestand lagerbestand lagermenge menge",
    ),
    ("manufacturer", "brand vendor maker hersteller herstellername marke"),
    ("manufacturer_number", "mpn oem partnumber herstellernummer herstellernr herstellerartikelnummer han"),
    ("ean", "gtin ean13 gtin13 eancode eangtin gtinean eannummer upc barcode strichcode"),
    ("delivery_time", "leadtime lieferzeit"),
    ("unit", "uom einheit mengeneinheit masseinheit"),
    ("weight", "weightkg gewicht gewichtkg"),
    ("width", "widthmm breite breitemm"),
    ("height", "heightmm hoehe hoehemm"),
    ("length", "lengthmm laenge laengemm"),
    ("purchase_unit", "inhalt fuellmenge verkaufseinheit"),
    ("reference_unit", "grundeinheit"),
    ("pack_unit", "verpackungseinheit"),
    ("active", "enabled published isactive aktiv"),
    ("visible", "sichtbar"),
    ("is_closeout", "closeout clearance abverkauf"),
    ("shipping_free", "freeshipping versandkostenfrei"),
    ("min_purchase", "moq minqty mindestabnahme mindestbestellmenge"),
    ("max_purchase", "maxqty maximalabnahme"),
    ("release_date", "availablefrom erscheinungsdatum"),
    ("categories", "category categorypath productgroup kategorie kategorien kategoriepfad warengruppe"),
    ("category_path", "category path kategorie kategoriepfad pfad warengruppe"),
    ("visibility", "saleschannel sichtbarkeit verkaufskanal"),
    ("properties", "attributes eigenschaften merkmale attribute"),
    ("tags", "schlagworte schlagwoerter"),
    ("media", "images imageurls pictures bilder"),
    ("cover", "image imageurl mainimage picture bild bildurl hauptbild"),
    ("group_name", "group gruppe eigenschaft"),
    ("option_name", "option auspraegung"),
    ("priority", "prioritaet"),
];

/// These name their own property group.
const PROPERTIES: &str = "color colour size material farbe groesse";

/// `taken` are the columns that the file has already.
pub fn suggest(header: &str, fields: &'static [Field], shop: &Shop, taken: &[Column]) -> Option<Column> {
    let (name, locale) = without_language(header, shop).unwrap_or((header, String::new()));
    let word =
        String::from_iter(letters(name)).replace('ä', "ae").replace('ö', "oe").replace('ü', "ue").replace('ß', "ss");
    let is_among = |words: &str| words.split_whitespace().any(|known| known == word);
    let is_misspelt =
        |field: &&Field| word.len() > 4 && strsim::damerau_levenshtein(&word, &field.name.replace('_', "")) <= 1;

    let listed = WORDS.iter().filter(|(_, words)| is_among(words)).map(|(column, _)| *column);
    let names = [name].into_iter().chain(listed).chain(fields.iter().filter(is_misspelt).map(|field| field.name));
    let property = is_among(PROPERTIES).then(|| format!("property.{}", header.trim()));
    let mut columns =
        names.map(|name| format!("{name}{locale}")).chain(property).filter_map(|it| identify(&it, fields, shop).ok());
    columns.find(|column| !taken.iter().any(|other| other.means(column)))
}

/// `name.de` and `Beschreibung (EN)`. The default language needs no suffix.
fn without_language<'a>(header: &'a str, shop: &Shop) -> Option<(&'a str, String)> {
    let (name, code) = header.trim().trim_end_matches([')', ']']).rsplit_once(['.', '_', '-', ' ', '(', '['])?;
    let speaks = |locale: &str| locale.split('-').next().is_some_and(|language| language.eq_ignore_ascii_case(code));
    let fitting = shop.languages.iter().filter(|(locale, _)| speaks(locale));
    let (locale, id) = fitting.min_by_key(|(_, id)| *id != Id::SYSTEM_LANGUAGE)?;
    Some((name.trim(), if *id == Id::SYSTEM_LANGUAGE { String::new() } else { format!(".{locale}") }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deputy::Agent;

    #[test]
    fn english_and_german_headers_get_a_suggestion() {
        let languages = vec![("de-DE".into(), Id::DEFAULT_CURRENCY), ("en-GB".into(), Id::SYSTEM_LANGUAGE)];
        let (shop, fields) = (Shop { languages, ..Shop::default() }, Agent::of("product", None).unwrap().fields);
        let taken = [identify("stock", fields, &shop).unwrap()];
        for (header, expected) in [
            ("Art.-Nr.", Some("product_number")),
            ("article_no", Some("product_number")),
            ("Preis (netto)", Some("price_net")),
            ("Höhe", Some("height")),
            ("Größe", Some("property.Größe")),
            ("name.de", Some("name.de-DE")),
            ("Beschreibung (EN)", Some("description")),
            ("manufactuer", Some("manufacturer")),
            ("Gewicht (g)", None),
            ("name.it", None),
            ("Bestand", None),
            ("Lagerort", None),
        ] {
            assert_eq!(suggest(header, fields, &shop, &taken).map(|it| it.header).as_deref(), expected, "{header}");
        }
    }

    #[test]
    fn each_suggested_column_exists() {
        for (column, _) in WORDS {
            assert!(Agent::all().iter().flat_map(|agent| agent.fields).any(|field| field.name == *column), "{column}");
        }
    }
}
