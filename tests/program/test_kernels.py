import re

from harness import outflank


def kernels_in_use(**env):
    return re.search(r"\((\w+);", outflank("--version", env=env).out).group(1)


def test_an_unknown_set_of_kernels_is_refused_and_each_listed_one_can_be_forced():
    refusal = outflank("hint --position f5 --depth 2 --book off", env={"OUTFLANK_KERNELS": "mmx"}, status=1)
    assert "OUTFLANK_KERNELS is 'mmx'" in refusal.err
    names = re.search(r"has only: (.+)", refusal.err).group(1).split(", ")
    assert kernels_in_use(OUTFLANK_KERNELS="") == names[0]
    for name in names:
        assert kernels_in_use(OUTFLANK_KERNELS=name) == name
