use crdfix_release::{Capability, Release};

use super::test_of;

/// A format, texts that have it, and texts that do not.
type Sample = (&'static str, &'static [&'static str], &'static [&'static str]);

const SAMPLES: &[Sample] = &[
    ("date", &["2024-02-29"], &["2023-02-29", "2024-2-29", "+024-02-29", "2024-02-29 "]),
    (
        "date-time",
        &["2024-01-01t10:00:00z", "2024-01-01T10:00:00,5+99:00", "2024-01-01T10:00:00ZT"],
        &["2024-01-01T10:00:00.Z", "2024-01-01T24:00:00Z", "2024-01-01T10:00:00", "2024-01-01T1:00:00Z"],
    ),
    ("duration", &["1h30m", "0", "in 3 Days", "P1D"], &["", "1", "1y", "1d 99999999999999999999s"]),
    ("byte", &["YQ==", "YR=="], &["", "YQ", "YQ==\n"]),
    ("ipv4", &["010.0.0.01", "::ffff:1.2.3.4"], &["0", "1.2.3.256", "::1", "1.2.3."]),
    ("ipv6", &["::", "::ffff:1.2.3.4"], &["1.2.3.4", "fe80::1%eth0"]),
    ("cidr", &["010.0.0.0/008", "::/128"], &["10.0.0.0/+8", "10.0.0.0/33", "10.0.0.0"]),
    ("mac", &["00:00:5e:00:53:01", "0000.5e00.5301", "00005e005301"], &["00:00-5e:00:53:01", "00:00", ""]),
    (
        "uri",
        &["/a b", "mailto:a%", "*", "https://u:p@[fe80::1%25en0]:80/a?%", "https:///", "x://a:b:1"],
        &["a/b", "", "https://${HOST}/a", "https://a:$PORT", "https://a/%zz", "https://[a", "1a://b", "https://a\n"],
    ),
    ("hostname", &["a", "a-b", "my-host.example.com", "bücher.de"], &["my-host", "a.b", "a.example.", "a_b", ""]),
    (
        "email",
        &["a@b", "A. B <a@b.c>", "\"a b\"@c", "a@[::1] (A (b))", "All: a@b;", "=?utf-8?q?a?= <a@b>"],
        &["a", "a.@b", "a@b@c", "A <a@b", "All: a@b, c@d;", "a@[b]", "=?koi8-r?q?a?= <a@b>"],
    ),
    ("uuid", &["123E4567e89b-12d3a456-426614174000"], &["1-23e4567e89b12d3a456426614174000"]),
    ("uuid4", &["123e4567-e89b-42d3-a456-426614174000"], &["123e4567-e89b-42d3-c456-426614174000"]),
    ("isbn", &["0-321-75104-3", "978 0321751041", "080442957X"], &["0321751044", "X321751043"]),
    ("creditcard", &["4111 1111 1111 1111"], &["4111111111111112", "0000000000000000"]),
    ("ssn", &["123-45 6789"], &["123456789"]),
    ("hexcolor", &["#fA0", "00ff00"], &["##fff", "#ffff"]),
    ("rgbcolor", &["rgb( 0,10 ,255)"], &["rgb(0,01,2)", "rgb(0,0,256)", "rgb(0,0)"]),
    ("k8s-short-name", &["1a"], &["a.b"]),
    ("no-such-format", &[""], &[]),
];

const SAMPLES_OF_1_15: &[Sample] = &[
    ("hostname", &["my-host", "a.b", "a--1.example.com"], &["bücher.de", "1a.example.com", "a-", "a.example.", ""]),
    (
        "email",
        &["a.b+c@example.com", "é@b.c.", "\"a\"@c.de", "\"(\"\"@c..d.e"],
        &["a@b", "A <a@b.c>", "a..b@c.de", "a@b.c1", "\"a b\"@c.de", ""],
    ),
];

fn check(samples: &[Sample], release: Release) {
    for (format, taken, refused) in samples {
        for (texts, expected) in [(taken, true), (refused, false)] {
            for text in *texts {
                assert_eq!(test_of(format, release).is_none_or(|test| test(text)), expected, "{format}: {text:?}");
            }
        }
    }
}

#[test]
fn formats_take_and_refuse_what_a_server_does() {
    check(SAMPLES, Release::NEWEST);
}

#[test]
fn old_servers_take_other_hostnames_and_emails() {
    check(SAMPLES_OF_1_15, Release::newest_with(Capability::OldAddressFormats));
}
