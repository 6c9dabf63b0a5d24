def test_version(tilehop):
    assert tilehop("--version").stdout.startswith("tilehop 0.")


def test_help_lists_the_commands_and_their_options(tilehop):
    assert "convert IN OUT" in tilehop("--help").stdout
    assert "--layer-role=ROLE=NAME" in tilehop("convert", "--help").stdout


def test_a_wrong_call_says_how_to_call(tilehop):
    assert "usage: tilehop convert IN OUT" in tilehop("convert", "one", status=2).stderr
    assert "--nonsense" in tilehop("convert", "--nonsense", status=2).stderr
