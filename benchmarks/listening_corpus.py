"""What the listening benchmark says, and the synthetic voices that say it."""

import random
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ce_audio.client.vocabulary import COMMANDS
from ce_audio.engine import DECK, Card, Rank, Suit

# The thresholds were set on the tuning voices alone.
VOICES = {
    "tuning": ("flite:awb", "flite:kal16", "espeak:en-gb", "espeak:en-us+f3", "piper:en_US-john-medium"),
    "report": ("flite:slt", "flite:rms", "espeak:en-us", "piper:en_US-ljspeech-medium"),
}

# Talk near a card table, much of it close to a command on purpose. Each set of voices has its own.
STRAYS = {
    "tuning": """
        Hello. Thanks. Oh dear. Hang on. Good night. Not now. Come here. What? Well done. Maybe.
        Is the kettle on? I have no idea. Who was at the door? That was a good hand. Close the drawer.
        We leave at seven. Turn the radio down. He has a heart of gold. Next week is better for me.
        Can you help me with this? The queen was on the news. I need a new pair of shoes.
        I wish I had the seven of hearts. Two of them are coming. Pass the salt. Jack is late again.
        Ten of the clock. It is on the top shelf. Do not play the king of clubs. I will be back soon.
        She joined three clubs. Four or five. Where are my glasses? Last night was cold.
        Yes, I rang her this morning. The dog wants to go out. King of the road. Nine times out of ten.
        What time is it? I lost count. Jack. Only joking.
        Okay. Right. Wait. Stop. Go. Start. Enter. Erase. Hey. Wow. Oops. Ouch. Bye. Cheers. Sure. Really?
        Fine. Cool. Great. Mum. Dad. John. Ben. Rose. Joe. Dawn. Tom. Kate. Max. Tea? Coffee? Lunch. Now.
        Look. Here. There. When? Where? Who? Never. Later. Quick. Hot. Cold. Door. Phone. Dog. Sit. Stay.
        One. Three. Five. Nine. Twelve. Forty. Go on. Come on. Oh no. I know. Me too. Thank you. All right.
        Bless you. Too bad. So close. My turn. Your go. Good luck. See you. No way. Big diamonds. Poker.""",
    "report": """
        Hi there. Sorry. Oh well. Hold on. Good morning. Not yet. Go away. How? Nice one. Perhaps.
        Is dinner ready? There is no milk left. Who is on the phone? Give me a hand with this. Draw the curtains.
        The bus comes at eight. Put the light on. It broke her heart. The next train is at noon.
        That was a great help. The king is in town. We bought a new sofa.
        I think she has the queen of spades. Three of us are going. Pass me the remote. Jack rang earlier.
        Six of the best. He lives on the top floor. Why did you play the two of diamonds? My back hurts.
        The spades are in the shed. Six or seven. Have you seen my keys? Last year was better.
        No, she left an hour ago. The cat is asleep. Queen of the May. Five past nine.
        What day is it? It does not count. Jack. What a joke.""",
}


class Sample(NamedTuple):
    voice: str
    text: str
    command: str | None
    """None for a stray sentence."""

    def path(self, folder: Path) -> Path:
        return folder / f"{self.voice.replace(':', '-')}-{zlib.crc32(self.text.encode()):08x}.wav"


def samples(group: str) -> Iterator[Sample]:
    strays = " ".join(STRAYS[group].split()).replace(". ", ".\n").replace("? ", "?\n").splitlines()
    for voice in VOICES[group]:
        for text, command in _commands(random.Random(voice)):
            yield Sample(voice, f"{text[0].upper()}{text[1:]}.", command)
        for text in strays:
            yield Sample(voice, text, None)


def _commands(chance: random.Random) -> Iterator[tuple[str, str]]:
    suits = [suit.name.lower() for suit in Suit]
    for card in DECK:
        said, typed = _names(card)
        yield chance.choice(("", "", "", "play the ")) + said, typed
    for suit in Suit:
        for card in (Card(Rank.EIGHT, suit), Card(Rank.EIGHT, suit), chance.choice(DECK)):
            (said, typed), named = _names(card), chance.choice(suits)
            yield f"{chance.choice(('', 'wild '))}{said}, {named}", f"{typed} {named}"
        said, typed = _names(chance.choice(DECK))
        yield chance.choice((f"{said}, last card", f"last card, {said}")), f"{typed} last"
    for said in ("joker", "play the joker", "play a joker"):
        yield said, "joker"
    yield "joker, last card", "joker last"
    for name in suits:
        # Each is a sound or two away from the jack of that suit.
        yield f"joker, {name}", f"joker {name}"
    for asking in ("why", "why not the"):
        said, typed = _names(chance.choice(DECK))
        yield f"{asking} {said}", f"why {typed}"
    for name in suits:
        yield name, name
        yield f"hand {name}", f"hand {name}"
    for entry in COMMANDS:
        if not entry.typed_only:
            for said in (entry.name, *entry.spoken):
                yield said, entry.name
    for name in suits:
        # Each is a sound or two away from a card said with no "of".
        yield f"gone {name}", f"gone {name}"
        for naming in ("name", "make it", "change to"):
            yield f"{naming} {name}", name
        said, typed = _names(Card(chance.choice(list(Rank)), Suit[name.upper()]))
        yield said.replace(" of ", " "), typed


def _names(card: Card) -> tuple[str, str]:
    rank, suit = card.rank.name.lower(), card.suit.name.lower()
    return f"{rank} of {suit}", f"{card.rank.code if card.rank.code.isdigit() else rank} of {suit}"


_PIPER = """
import sys, wave, piper
voice = piper.PiperVoice.load(sys.argv[1])
for line in sys.stdin:
    path, text = line.rstrip().split("\\t")
    with wave.open(path, "wb") as file:
        voice.synthesize_wav(text, file)
"""


def record(group: str, folder: Path, piper_python: Path) -> None:
    """Synthesise the recordings that `folder` lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [sample for sample in samples(group) if not sample.path(folder).exists()]
    for voice in VOICES[group]:
        engine, name = voice.split(":")
        jobs = [(str(sample.path(folder)), sample.text) for sample in missing if sample.voice == voice]
        if engine == "piper" and jobs:
            lines = "".join(f"{path}\t{text}\n" for path, text in jobs)
            subprocess.run(
                [piper_python, "-c", _PIPER, _piper_model(name)], input=lines, text=True, check=True
            )
            continue
        for path, text in jobs:
            flite = ["flite", "-voice", name, "-o", path, "-t", text]
            subprocess.run(
                flite if engine == "flite" else ["espeak-ng", "-v", name, "-w", path, text], check=True
            )


def _piper_model(name: str) -> str:
    from huggingface_hub import hf_hub_download

    file = f"en/{name.replace('-', '/')}/{name}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{file}.json")
    return hf_hub_download("rhasspy/piper-voices", file)
