from host.table.live.speaking import sentences


def test_a_line_is_rendered_a_sentence_at_a_time():
    assert sentences("Yes, St. Louis is in. Ann, your turn.") == ["Yes, St. Louis is in.", "Ann, your turn."]


def test_a_long_list_is_parted_at_its_commas_and_nowhere_else():
    line = f"The cards are {', '.join(['20,000 Leagues Under the Sea'] * 8)} and Emma."
    parts = sentences(line)
    assert " ".join(parts) == line
    assert all(len(part) <= 80 and part.endswith(("Sea,", "Emma.")) for part in parts)
