//! The names that `\p{...}` takes, and other ways to say them.

use crdfix_release::Capability::{
    Always, LacksLongScriptNames, Unicode11, Unicode12, Unicode13, Unicode15, UnicodeClassAliases,
};
use crdfix_release::{Capability, Releases};

use crate::unicode;

/// Each with its aliases, which Go takes from 1.25.
const CATEGORIES: &str = "Any C=Other Cc=Control=cntrl Cf=Format Co=Private_Use Cs=Surrogate L=Letter Ll=Lowercase_Letter \
    Lm=Modifier_Letter Lo=Other_Letter Lt=Titlecase_Letter Lu=Uppercase_Letter M=Mark=Combining_Mark Mc=Spacing_Mark Me=Enclosing_Mark \
    Mn=Nonspacing_Mark N=Number Nd=Decimal_Number=digit Nl=Letter_Number No=Other_Number P=Punctuation=punct \
    Pc=Connector_Punctuation Pd=Dash_Punctuation Pe=Close_Punctuation Pf=Final_Punctuation Pi=Initial_Punctuation \
    Po=Other_Punctuation Ps=Open_Punctuation S=Symbol Sc=Currency_Symbol Sk=Modifier_Symbol Sm=Math_Symbol \
    So=Other_Symbol Z=Separator Zl=Line_Separator Zp=Paragraph_Separator Zs=Space_Separator";

/// The scripts of Unicode 10, which every server with structural schemas knows.
const OLD_SCRIPTS: &str = "Adlam Ahom Anatolian_Hieroglyphs Arabic Armenian Avestan Balinese Bamum Bassa_Vah Batak Bengali \
    Bhaiksuki Bopomofo Brahmi Braille Buginese Buhid Canadian_Aboriginal Carian Caucasian_Albanian Chakma Cham Cherokee \
    Common Coptic Cuneiform Cypriot Cyrillic Deseret Devanagari Duployan Egyptian_Hieroglyphs Elbasan Ethiopic Georgian \
    Glagolitic Gothic Grantha Greek Gujarati Gurmukhi Han Hangul Hanunoo Hatran Hebrew Hiragana Imperial_Aramaic \
    Inherited Inscriptional_Pahlavi Inscriptional_Parthian Javanese Kaithi Kannada Katakana Kayah_Li Kharoshthi Khmer \
    Khojki Khudawadi Lao Latin Lepcha Limbu Linear_A Linear_B Lisu Lycian Lydian Mahajani Malayalam Mandaic Manichaean \
    Marchen Masaram_Gondi Meetei_Mayek Mende_Kikakui Meroitic_Cursive Meroitic_Hieroglyphs Miao Modi Mongolian Mro \
    Multani Myanmar Nabataean New_Tai_Lue Newa Nko Nushu Ogham Ol_Chiki Old_Hungarian Old_Italic Old_North_Arabian \
    Old_Permic Old_Persian Old_South_Arabian Old_Turkic Oriya Osage Osmanya Pahawh_Hmong Palmyrene Pau_Cin_Hau Phags_Pa \
    Phoenician Psalter_Pahlavi Rejang Runic Samaritan Saurashtra Sharada Shavian Siddham SignWriting Sinhala \
    Sora_Sompeng Soyombo Sundanese Syloti_Nagri Syriac Tagalog Tagbanwa Tai_Le Tai_Tham Tai_Viet Takri Tamil Tangut \
    Telugu Thaana Thai Tibetan Tifinagh Tirhuta Ugaritic Vai Warang_Citi Yi Zanabazar_Square";

const SCRIPTS: [(Capability, &str); 5] = [
    (Always, OLD_SCRIPTS),
    (Unicode11, "Dogra Gunjala_Gondi Hanifi_Rohingya Makasar Medefaidrin Old_Sogdian Sogdian"),
    (Unicode12, "Elymaic Nandinagari Nyiakeng_Puachue_Hmong Wancho"),
    (Unicode13, "Chorasmian Dives_Akuru Khitan_Small_Script Yezidi"),
    (Unicode15, "Cypro_Minoan Kawi Nag_Mundari Old_Uyghur Tangsa Toto Vithkuqi"),
];

const ASSIGNED: &str = r"\pL\pM\pN\pP\pS\pZ\p{Cc}\p{Cf}\p{Co}\p{Cs}";

/// The classes that Go 1.25 added: their names, their members in older terms, and whether they are all but those.
const NEW_CLASSES: [(&str, &str, bool); 4] = [
    ("ASCII", r"\x00-\x7F", false),
    ("LC=Cased_Letter", r"\p{Lu}\p{Ll}\p{Lt}", false),
    ("Assigned", ASSIGNED, false),
    ("Cn=Unassigned", ASSIGNED, true),
];

/// What a name stands for.
pub(super) struct NamedClass {
    /// As Unicode spells it.
    pub name: &'static str,
    /// Whether the whole target takes `name`.
    pub is_known: bool,
    /// Whether it takes the name as it was written.
    pub is_taken_as_written: bool,
    /// The content of a bracketed class, and whether that must be negated.
    in_older_terms: Option<(&'static str, bool)>,
}

impl NamedClass {
    /// Takes the spellings of Java and ECMAScript too.
    pub fn find(written: &str, target: Releases) -> Option<NamedClass> {
        let prefixes = ["Script=", "sc=", "General_Category=", "gc=", "Is"];
        let bare = prefixes.iter().find_map(|prefix| written.strip_prefix(prefix)).unwrap_or(written);
        let loosely = bare.replace(['_', ' ', '-'], "");
        let first_name = |names: &'static str| {
            let is_meant = names.split('=').any(|name| name.replace('_', "").eq_ignore_ascii_case(&loosely));
            names.split('=').next().filter(|_| is_meant)
        };
        let has_aliases = target.all(UnicodeClassAliases);
        let class = |name, is_known, in_older_terms| {
            let is_taken_as_written = is_known && (written == name || (has_aliases && written == bare));
            NamedClass { name, is_known, is_taken_as_written, in_older_terms }
        };
        let category = || Some(class(CATEGORIES.split_whitespace().find_map(first_name)?, true, None));
        let new =
            |&(names, members, is_negated)| Some(class(first_name(names)?, has_aliases, Some((members, is_negated))));
        let script = |&(needs, names): &(Capability, &'static str)| {
            let name = names.split_whitespace().find_map(first_name)?;
            let is_lost = target.any(LacksLongScriptNames) && name[1..].contains(char::is_uppercase);
            Some(class(name, target.all(needs) && !is_lost, None))
        };
        category().or_else(|| NEW_CLASSES.iter().find_map(new)).or_else(|| SCRIPTS.iter().find_map(script))
    }

    /// The class, or all but it, without its name.
    pub fn spelled_out(&self, is_negated: bool, in_class: bool) -> Option<String> {
        let members = match self.in_older_terms {
            Some((members, is_opposite)) if is_opposite == is_negated => members.to_owned(),
            Some((members, _)) if !in_class => return Some(format!("[^{members}]")),
            _ => {
                let mut members = unicode::class(&format!(r"\p{{{}}}", self.name))?;
                if is_negated {
                    members.negate();
                }
                let ends = members.iter().map(|range| [range.start(), range.end()].map(u32::from));
                ends.map(|[first, last]| format!(r"\x{{{first:X}}}-\x{{{last:X}}}")).collect()
            }
        };
        Some(if in_class { members } else { format!("[{members}]") })
    }
}

/// The ASCII class that Java means by this name.
pub(super) fn posix(name: &str) -> Option<String> {
    let names = "ASCII Alnum Alpha Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit";
    names.split(' ').any(|known| known == name).then(|| name.to_ascii_lowercase())
}
