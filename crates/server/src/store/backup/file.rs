//! A backup's bytes, as `docs/compatibility.md` lays them out. Every later release must read each format.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

use sandtable_api::Time;
use serde::{Deserialize, Serialize};
use zstd::{Decoder, Encoder};

use super::{BackupError, Result};

const FORMAT: u32 = 1;
/// The first line, up to the format's number. Only this line is the same in every format.
const TITLE: &str = "Sandtable backup, format ";
const MAX_TITLE_BYTES: u64 = 64;
/// Far more than any row. It keeps a damaged file from taking all the memory there is.
const MAX_LINE_BYTES: u64 = 256 << 20;
/// No row can look like this, since `COPY` doubles a backslash in a value.
const END_OF_TABLE: &[u8] = b"\\.\n";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) release: String,
    pub(super) made_at: Time,
    pub(super) migrations: Vec<Migration>,
    /// In the order of their rows in the file.
    pub(super) tables: Vec<SqlTable>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Migration {
    pub(super) version: i64,
    pub(super) checksum: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SqlTable {
    pub(super) name: String,
    pub(super) columns: Vec<String>,
    /// The last number that each identity column gave out. Its row may be gone, and a cursor may still name it.
    pub(super) counters: BTreeMap<String, i64>,
}

pub(super) struct Writer<W: Write>(BufWriter<Encoder<'static, W>>);

impl<W: Write> Writer<W> {
    pub(super) fn begin(mut file: W, manifest: &Manifest) -> io::Result<Self> {
        writeln!(file, "{TITLE}{FORMAT}")?;
        let mut encoder = Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
        encoder.include_checksum(true)?;
        let mut body = BufWriter::new(encoder);
        serde_json::to_writer(&mut body, manifest)?;
        writeln!(body)?;
        Ok(Self(body))
    }

    pub(super) fn row(&mut self, line: &[u8]) -> io::Result<()> {
        self.0.write_all(line)
    }

    pub(super) fn end_table(&mut self) -> io::Result<()> {
        self.0.write_all(END_OF_TABLE)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.0.into_inner()?.finish()?.flush()
    }
}

type Source = BufReader<Box<dyn Read>>;

pub(super) struct Reader(BufReader<Decoder<'static, Source>>);

impl Reader {
    pub(super) fn open(file: Box<dyn Read>) -> Result<(Manifest, Self)> {
        let mut source = BufReader::new(file);
        match read_format(&mut source)? {
            FORMAT => {}
            0 => return Err(BackupError::NotABackup),
            newer => return Err(BackupError::NewerFormat(newer)),
        }
        let mut reader = Self(BufReader::new(Decoder::with_buffer(source).map_err(BackupError::Read)?));
        let mut line = Vec::new();
        reader.read_line(&mut line)?;
        Ok((serde_json::from_slice(&line).map_err(|_| BackupError::Damaged)?, reader))
    }

    /// Adds the next row to `rows`. False at the end of a table.
    pub(super) fn read_row(&mut self, rows: &mut Vec<u8>) -> Result<bool> {
        let start = rows.len();
        self.read_line(rows)?;
        let is_row = rows[start..] != *END_OF_TABLE;
        if !is_row {
            rows.truncate(start);
        }
        Ok(is_row)
    }

    /// Reads on to the checksum, before which nothing in the file can be trusted. Gives the bytes that it passed over.
    pub(super) fn check_to_end(&mut self) -> Result<u64> {
        io::copy(&mut self.0, &mut io::sink()).map_err(diagnose)
    }

    fn read_line(&mut self, buffer: &mut Vec<u8>) -> Result<()> {
        let length = self.0.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', buffer).map_err(diagnose)?;
        if length > 0 && buffer.ends_with(b"\n") { Ok(()) } else { Err(BackupError::Damaged) }
    }
}

fn read_format(source: &mut Source) -> Result<u32> {
    let mut line = Vec::new();
    source.by_ref().take(MAX_TITLE_BYTES).read_until(b'\n', &mut line).map_err(BackupError::Read)?;
    let line = String::from_utf8_lossy(&line);
    let number = line.strip_prefix(TITLE).ok_or(BackupError::NotABackup)?;
    number.strip_suffix('\n').ok_or(BackupError::Truncated)?.parse().map_err(|_| BackupError::Damaged)
}

/// The decoder passes on the system's errors, and has its own for what it was given.
fn diagnose(error: io::Error) -> BackupError {
    match (error.raw_os_error(), error.kind()) {
        (Some(_), _) => BackupError::Read(error),
        (None, ErrorKind::UnexpectedEof) => BackupError::Truncated,
        (None, _) => BackupError::Damaged,
    }
}
