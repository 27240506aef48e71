"""The wheel's platform tag, against the tags that installers accept."""

import importlib.util
import unittest


@unittest.skipUnless(importlib.util.find_spec("hatchling"), "needs hatchling")
class BuildTest(unittest.TestCase):
    def test_a_mac_accepts_its_own_wheel(self) -> None:
        from packaging.tags import mac_platforms

        from hatch_build import platform_tag

        for system, version, machine, tag in (
            ("macosx-14.5-arm64", (14, 5), "arm64", "macosx_14_0_arm64"),
            ("macosx-15-x86_64", (15, 1), "x86_64", "macosx_15_0_x86_64"),
            ("macosx-10.13-universal2", (13, 2), "arm64", "macosx_11_0_arm64"),
            ("macosx-10.13-universal2", (10, 15), "x86_64", "macosx_10_13_x86_64"),
        ):
            with self.subTest(system):
                self.assertEqual(platform_tag(system, machine), tag)
                self.assertIn(tag, mac_platforms(version, machine))
        self.assertEqual(platform_tag("linux-x86_64", "x86_64"), "linux_x86_64")
