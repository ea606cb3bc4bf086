//! Files that are packed or encrypted in a way that we cannot open. Any of them may be a log.

/// How each begins, and the program that opens it.
const PACKED: [(&[u8], &str); 13] = [
    (b"7z\xbc\xaf\x27\x1c", "7z"),
    (b"Rar!\x1a\x07", "unrar"),
    (b"\x04\x22\x4d\x18", "lz4"),
    (b"\x02\x21\x4c\x18", "lz4"),
    (b"LZIP\x01", "lzip"),
    (b"\x89LZO\0", "lzop"),
    (b"\x5d\0\0", "unlzma"),
    (b"\x1f\x9d", "uncompress"),
    (b"\xff\x06\0\0sNaPpY", "snzip"),
    (b"MSCF\0\0\0\0", "cabextract"),
    (b"07070100", "cpio"),
    (b"LPKSHHRH", "journalctl --file"),
    (b"version https://git-lfs.", "git lfs pull"),
];

/// How age, OpenPGP's armour, `openssl enc` (plain and in base64), Ansible Vault and git-crypt begin.
const ENCRYPTED: [&[u8]; 7] = [
    b"age-encryption.org/",
    b"-----BEGIN AGE ENCRYPTED FILE",
    b"-----BEGIN PGP MESSAGE",
    b"Salted__",
    b"U2FsdGVkX1",
    b"$ANSIBLE_VAULT;",
    b"\0GITCRYPT\0",
];

/// Why a file that begins so cannot be read, and the remedy. None for any other file.
pub fn cause(path: &str, head: &[u8]) -> Option<String> {
    // The first packet of a binary OpenPGP message has the key, for a passphrase or for a recipient (RFC 9580).
    let is_open_pgp =
        matches!(head, [0x8c | 0xc3, _, 4..=6, ..] | [0x84 | 0xc1, _, 3 | 6, ..] | [0x85 | 0xc1, _, _, 3 | 6, ..]);
    if is_open_pgp || ENCRYPTED.iter().any(|start| head.starts_with(start)) {
        return Some("it is encrypted; decrypt it, or give `talosctl support` the flag --no-encryption".to_owned());
    }
    let program = match head {
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => "bzip2",
        // Brotli has no mark of its own.
        _ if path.ends_with(".br") && str::from_utf8(head).is_err() => "brotli",
        _ => PACKED.iter().find(|(start, _)| head.starts_with(start))?.1,
    };
    Some(format!("it is packed in a way that bootgate does not read; unpack it with `{program}`"))
}
