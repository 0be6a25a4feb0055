"""examples/check_database.py passes sound files and fails altered ones. Needs teeko on the PATH."""

import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

PROGRAM = Path(__file__).parent.parent / "examples" / "check_database.py"
HEADER = 4096
BLOCK = 65536


class SecondProof(unittest.TestCase):
    def check(self, flags, change=lambda file: None):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "db"
            subprocess.run(
                ["teeko", "solve", "-o", path, *flags.split()], check=True, capture_output=True
            )
            file = bytearray(path.read_bytes())
            change(file)
            path.write_bytes(file)
            return subprocess.run(
                [sys.executable, PROGRAM, path], capture_output=True, text=True, check=False
            )

    def test_sound_files_are_proved(self):
        for flags, start in [
            ("", "a draw"),
            ("--goals advanced", "Black wins in 13 plies"),
            ("--goals advanced --drops one-move-standard --no-centre", "a draw"),
        ]:
            run = self.check(flags)
            self.assertEqual(run.returncode, 0, run.stderr)
            self.assertIn(
                f"All 96,691,476 placements are proved. From the start: {start}.", run.stdout
            )

    def test_neutreeko_is_proved(self):
        run = self.check("--game neutreeko")
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertIn("48 goals, stones slide", run.stdout)
        self.assertIn("All 3,542,000 placements are proved. From the start: a draw.", run.stdout)

    def test_one_changed_entry_fails_though_its_checksum_is_mended(self):
        for flags, slot in [("", 5_000_000), ("", 12_896_756), ("--game neutreeko", 200_000)]:

            def change(file, slot=slot):
                file[HEADER + slot] -= 1
                (directory,) = struct.unpack_from("<Q", file, 48)
                start = HEADER + slot // BLOCK * BLOCK
                checksum = zlib.crc32(file[start : min(start + BLOCK, directory)])
                struct.pack_into("<I", file, directory + slot // BLOCK * 12 + 8, checksum)

            run = self.check(flags, change)
            self.assertEqual(run.returncode, 1)
            self.assertIn("has a wrong value", run.stderr)

    def test_other_rules_are_refused(self):
        self.assertIn("only dense files of Steele's variants", self.check("--game dao").stderr)


if __name__ == "__main__":
    unittest.main()
