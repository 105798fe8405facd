//! What the texts are made of.

#![cfg_attr(rustfmt, rustfmt::skip)]

pub const BREAKS: &[&str] = &["\r\n", "\r\n", "\r", "\r\r\n", "\u{85}", "\u{2028}", "\u{2029}"];

pub const SEPARATORS: &[&str] = &[
    "--- # note\n", "---# note\n", "---#k: v\n", "--- \n", "---\t\n", "---\n---\n", "---\n# empty\n---\n", "--- ", "---\n\t\n",
    "---\u{a0}\n", "----\n", "---\n\u{feff}", "\u{feff}---\n", "\u{feff}--- ", "...\n---\n", "---\n...\n---\n", "--- !!map\n",
    "%YAML 1.1\n---\n", "%YAML 1.2\n---\n", "%TAG !e! tag:yaml.org,2002:\n---\n", "# head\n---\n", "\n---\n", "--- #\u{1}\n",
];

pub const ENDINGS: &[&str] = &["...\n", "...", "... # note\n", "...\nk: v\n", "... k\n", "...\n\t[\n", "...\n...\n", "....\n"];

pub const NAMES: &[&str] = &["a", "b", "c", "long-name_1"];
pub const ODD_NAMES: &[&str] = &["a.b", "é", "a:b", "a:", "a?", "a/b", "", "a@", "a*", "a#"];

pub const TAGS: &[&str] = &[
    "!", "!!str", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!set", "!!omap", "!!binary", "!!merge",
    "!!timestamp", "!local", "!a/b!c", "!e!int", "!!", "!<tag:yaml.org,2002:int>", "!<!>", "!<>", "!<a", "!!%69nt", "!%C3%A9",
    "!%C3", "!%ff", "!%2", "!é", "!a,b", "!a{", "!!!",
];

pub const TAGGED: &[&str] = &[
    "!!int '7'", "!!int 0x1F", "!!int 1.0", "!!int 18446744073709551615", "!!float 1", "!!float '1e3'", "!!float .inf",
    "!!float 18446744073709551615", "!!bool 'on'", "!!null ''", "!!null ~", "!!str ", "!!str 1", "! 1", "!!binary aGk=",
    "!!binary aGl=", "!!binary aGk", "!!binary \"aG\\nk=\\n\"", "!!binary a Gk=", "!!binary 4oI=", "!!binary /+8A", "!!binary YQ==YQ==",
    "!!timestamp 2001-12-14", "!!timestamp 2001-2-29", "!!timestamp 2000-2-29", "!!timestamp 2001-12-14t21:59:43.10-05:00",
    "!!timestamp 2001-12-14T1:2:3Z", "!!timestamp 2001-12-14  21:59:43.10", "!!timestamp 2001-12-14 21:59:43 -5",
    "!!timestamp 2001-12-14T23:59:60Z", "!!timestamp '2001-12-14T21:59:43,1+24:60'", "!!timestamp 2001-12-14T21:59:43",
];

pub const TYPED: &[&str] = &[
    "y", "N", "yes", "No", "on", "OFF", "oN", "true", "False", "tRUE", "~", "null", "Null", "NULL", "nULL", "0", "1", "-1", "+1", "007",
    "089", "0o17", "0x1F", "0b101", "0b-1", "1_000", "1.0", "1.10", ".5", "5.", "1e3", "1e-7", "1e21", "1e39", "1e400", "123456.7", "1234567.0",
    ".inf", "-.INF", ".NaN", "12:30", "2001-01-01", "=", "<<", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
    "-9223372036854775809", "18446744073709551616", "0xFFFFFFFFFFFFFFFF", "+0xFFFFFFFFFFFFFFFF", "-0x8000000000000001",
];

pub const OF_NUMBERS: &[&str] =
    &["0", "0", "1", "1", "7", "9", "12", "_", ".", ".", "-", "+", "e", "E", "0x", "0b", "0o", "0B", "f", "p", "inf", "7777777777"];

pub const PLAIN: &[&str] = &["word", "x", "string", "a b", "é", "😀", "a:b", "a#b", "-a", "it's", "a\"b", "a\\b", "http://x/y", "a-"];

pub const ODD_PLAIN: &[&str] = &[
    "a?", "?a", "a ? b", "^https?://", ":a", "::1", "a:", "-", "--", "---", "...", "- a", "a,b", "a]", "{{ x }}", "%a", "@a", "`a", "a!", "a&b",
    "a\u{a0}", "\u{3000}a", "a\u{feff}", "|a", "*", "a: b",
];

pub const SINGLE_QUOTED: &[&str] = &["", "word", "it''s", "\\n", "\"", " ", "a: b", "# x", "[", "é", "1", "true", "---"];

pub const DOUBLE_QUOTED: &[&str] = &[
    "", "word", "'", " ", "a: b", "# x", "}", "é", "1", "true", "...", "\\n", "\\t", "\\\"", "\\\\", "\\ ", "\\'", "\\\t", "\\0", "\\a\\b\\e",
    "\\f\\r\\v", "\\N\\_", "\\L\\P", "\\xe9", "\\u00e9", "\\U0001F600", "\\ufeff", "\\uFFFF",
];

pub const ODD_ESCAPES: &[&str] = &[
    "\\/", "\\/", "\\ud83d\\ude00", "\\uD83D\\uDE00", "\\ud83d", "\\ude00\\ud83d", "\\U00110000", "\\UFFFFFFFF", "\\x4", "\\u+123", "\\d", "\\é",
    "\u{feff}", "\u{7f}",
];

pub const JSON_GAPS: &[&str] =
    &["", "", "", "\n", "\n", "\n", " ", "\t", "\r\n", "\n\n", "\n---\n", "\n# note\n", " #", "\u{a0}", "\u{c}", ",", "\u{feff}"];

pub const JSON_WORDS: &[&str] = &[
    "null", "true", "false", "0", "1", "-0", "-12", "1.0", "1e3", "1E-2", "0.1", "1e400", "1e-400", "01", "9223372036854775807",
    "9223372036854775808", "123456789012345678901234567890",
];

pub const JSON_TEXT: &[&str] = &[
    "a", "b", "word", "é", " ", "#", "y", "1", "<<", "\\n", "\\\"", "\\\\", "\\/", "\\b\\f", "\\u0000", "\\u00e9", "\\ud83d\\ude00", "\\ud83d", "\\ude00",
    "\u{7f}", "\u{2028}", "\u{d7ff}",
];

pub const SYNTAX: &[&str] = &[
    " ", " ", "  ", "\n", "\n", "\n ", "\n  ", "\t", "\t", ":", ": ", ": ", "-", "- ", "- ", "?", "? ", ",", "[", "]", "{", "}", "[]", "{}", "#", " #",
    "&a", "&a ", "*a", "*a ", "!", "! ", "!!str ", "|", ">", "|\n", "|+\n", "'", "\"", "\"\"", "\\", "%", "@", "`", "a", "b", "a: ", "1", "0", ".", "_", "+",
    "~", "<<: ", "---", "\n---\n", "...", "\n...\n", "\r",
];

pub const ODD_CHARACTERS: &[&str] = &[
    "\u{1}", "\u{b}", "\u{c}", "\u{1b}", "\u{7f}", "\u{80}", "\u{85}", "\u{9f}", "\u{a0}", "\u{2003}", "\u{2028}", "\u{2029}", "\u{202e}", "\u{feff}",
    "\u{fffd}", "\u{fffe}", "\u{ffff}", "\u{e000}", "é", "😀", "\u{10ffff}",
];

/// As generators write it, so that the fast reader takes it and many of its damaged copies.
pub const SCHEMA: &str = r#"properties:
  url:
    description: The address of a relay,
      on two lines. # a note

    pattern: ^https?://[a-z]+$
    default: "http://a\n\
      \ b"
    enum: [a, 'b', "c", 1.5]
  script:
    description: |-
      First line.
        Deeper.

      Last.
    example: >
      Folded
      text
    title: 'It''s
      quoted'
    'q': |2
        indented
required:
- url
- - 0x1F
  - k: {}
    l:
"#;
