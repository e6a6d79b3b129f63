from scripts import sentences


def test_the_page_of_sentences_is_up_to_date():
    assert sentences.PAGE.read_text(encoding="utf-8") == sentences.page(), "run scripts/sentences.py"
