from tests.gui.walk import Walk


def test_a_short_random_walk(qapp, tmp_path):
    walk = Walk(tmp_path, seed=1)
    walk.run(200)
    assert (walk.crashes, walk.hangs, walk.leaks, walk.mismatches) == ([], [], [], [])
    assert walk.counts["compared"] and walk.counts["dialogs"]
