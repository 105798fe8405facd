//! The names that `\p{...}` takes.

const CATEGORIES: &str = "Any=Any C=Other Cc=Control Cf=Format Co=Private_Use Cs=Surrogate L=Letter Ll=Lowercase_Letter \
    Lm=Modifier_Letter Lo=Other_Letter Lt=Titlecase_Letter Lu=Uppercase_Letter M=Mark Mc=Spacing_Mark Me=Enclosing_Mark \
    Mn=Nonspacing_Mark N=Number Nd=Decimal_Number Nl=Letter_Number No=Other_Number P=Punctuation \
    Pc=Connector_Punctuation Pd=Dash_Punctuation Pe=Close_Punctuation Pf=Final_Punctuation Pi=Initial_Punctuation \
    Po=Other_Punctuation Ps=Open_Punctuation S=Symbol Sc=Currency_Symbol Sk=Modifier_Symbol Sm=Math_Symbol \
    So=Other_Symbol Z=Separator Zl=Line_Separator Zp=Paragraph_Separator Zs=Space_Separator";

/// The scripts of Unicode 10, which every server with structural schemas knows.
const SCRIPTS: &str = "Adlam Ahom Anatolian_Hieroglyphs Arabic Armenian Avestan Balinese Bamum Bassa_Vah Batak Bengali \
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

/// The name that every release takes for a category or a script.
pub(super) fn canonical(name: &str) -> Option<&'static str> {
    let prefixes = ["Script=", "sc=", "General_Category=", "gc=", "Is"];
    let name = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let is_name = |known: &str| known.replace('_', "").eq_ignore_ascii_case(&name.replace(['_', ' ', '-'], ""));
    let mut categories = CATEGORIES.split_whitespace().filter_map(|pair| pair.split_once('='));
    let category = categories.find(|(short, long)| is_name(short) || is_name(long)).map(|(short, _)| short);
    category.or_else(|| SCRIPTS.split_whitespace().find(|script| is_name(script)))
}

/// Whether newer Go releases take this spelling of a known name.
pub(super) fn is_alias(name: &str) -> bool {
    name == "ASCII" || (canonical(name).is_some() && !name.contains('=') && !name.starts_with("Is"))
}

/// The ASCII class that Java means by this name.
pub(super) fn posix(name: &str) -> Option<String> {
    let names = "ASCII Alnum Alpha Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit";
    names.split(' ').any(|known| known == name).then(|| name.to_ascii_lowercase())
}
