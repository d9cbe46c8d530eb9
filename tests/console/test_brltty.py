from tests.rigs.braille import under_brltty
from tests.rigs.terminal import GAME


def test_a_round_is_played_by_braille_keys(card, deal_file):
    deal = deal_file("kc 8s 3d 9h", "kh 4d 5d 6d 7s", stock="2h qs js 10s")
    flags = ("--output", "reader", "--verbosity", "braille", "--scoring", "single", "--level", "easy")
    with under_brltty([*GAME, *deal, *flags], card) as display:
        display.expect("Your turn: clubs or 7. Play KC wild 8S.")
        display.press("KEY_CURSOR_RIGHT")
        display.expect("KC fits")
        display.press("KEY_ENTER")
        # On one line this turn would fill the display, and push the cursor out of it.
        display.expect("Play 9H wild 8S.")
        for line in ("Your turn: hearts or K.", "North KH.", "You KC."):
            display.press("LNUP")
            display.expect(line)
        display.enter("9h")
        display.expect("Your turn: hearts or 2. Play wild 8S.")
        display.enter("8s")
        display.expect("Suit: S H D C? 1 diamond.")
        display.chord("d")
        display.expect("Your turn: diamonds or 5. Play 3D.")
        display.enter("3d")
        display.expect("Enter for a rematch.")
        display.press("LNUP")
        display.expect("You win the match.")
