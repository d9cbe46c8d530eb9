"""A private PulseAudio server, so that tests can hear the game and speak to it."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

# norewinds stops a sink from taking back what its monitor has already heard.
_SINK = "rate=48000 channels=2 format=s16le norewinds=1"


def wait_until(condition, complaint, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(complaint() if callable(complaint) else complaint)
        time.sleep(0.005)
    return result


@contextmanager
def running(command, env, **options):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(3)
            except subprocess.TimeoutExpired:
                process.kill()


def silent_machine(folder):
    """An environment in which no sound server, bus or speech service can be reached."""
    env = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    # Where a machine has a real card, ALSA would otherwise find it.
    (folder / ".asoundrc").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
    return env | {
        "HOME": str(folder),
        "HF_HOME": env.get("HF_HOME", str(Path.home() / ".cache" / "huggingface")),
        "XDG_RUNTIME_DIR": str(folder),
        "XDG_CONFIG_HOME": str(folder / "config"),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "PULSE_SERVER": f"unix:{folder}/pulse.sock",
        "SPEECHD_ADDRESS": f"unix_socket:{folder}/speechd.sock",
        "SPEECHD_CMD": "/bin/false",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
        "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-bus",
        "JACK_NO_START_SERVER": "1",
    }


@contextmanager
def sound_card():
    """Yield the environment that reaches the card.

    The speakers are the sink `rig`. What is played to the sink `mouth` arrives at the microphone.
    """
    with ExitStack() as stack:
        # Not pytest's folder: a socket's path has to be short.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        env = silent_machine(folder)
        modules = [
            f"module-null-sink sink_name=rig {_SINK}",
            f"module-null-sink sink_name=mouth {_SINK}",
            "module-remap-source source_name=microphone master=mouth.monitor",
            f"module-native-protocol-unix socket={folder}/pulse.sock auth-anonymous=1",
        ]
        server = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        server += ["--disable-shm=yes", "--realtime=no", *(f"--load={module}" for module in modules)]
        stack.enter_context(running(server, env))
        wait_until(lambda: pactl(env, "set-default-sink", "rig"), "PulseAudio did not start")
        pactl(env, "set-default-source", "microphone")
        yield env


def pactl(env, *arguments):
    return subprocess.run(["pactl", *arguments], env=env, capture_output=True).returncode == 0


def server_of(env):
    return next(
        child
        for child in psutil.Process().children()
        if child.name() == "pulseaudio" and any(env["HOME"] in word for word in child.cmdline())
    )


@contextmanager
def suspended_sink(env):
    assert pactl(env, "suspend-sink", "rig", "1")
    try:
        yield
    finally:
        assert pactl(env, "suspend-sink", "rig", "0")


@contextmanager
def stopped_server(env):
    server = server_of(env)
    server.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.send_signal(signal.SIGCONT)


@contextmanager
def unloaded_sink(env):
    """This ends any ear, and takes the microphone for good."""
    assert pactl(env, "unload-module", "module-null-sink")
    try:
        yield
    finally:
        assert pactl(env, "load-module", "module-null-sink", "sink_name=rig", *_SINK.split())


def _espeak_without_variants(folder):
    """With them, every connection lists 13,000 voices, which a busy machine takes half a minute to do."""
    data = folder / "few-voices" / "espeak-ng-data"
    if not data.exists():
        data.mkdir(parents=True)
        version = subprocess.run(["espeak-ng", "--version"], capture_output=True, text=True).stdout
        for part in Path(version.partition("Data at:")[2].strip()).iterdir():
            if part.name != "voices":
                (data / part.name).symlink_to(part)
    return {"ESPEAK_DATA_PATH": str(data.parent)}


def _is_listening(path):
    with socket.socket(socket.AF_UNIX) as caller:
        return caller.connect_ex(str(path)) == 0


@contextmanager
def speech_dispatcher(env):
    """Run a private Speech Dispatcher on the sound card that `env` reaches."""
    folder = Path(env["HOME"])
    config = folder / "speechd"
    (config / "modules").mkdir(parents=True, exist_ok=True)
    module = Path("/etc/speech-dispatcher/modules/espeak-ng.conf")
    (config / "modules" / module.name).write_text(module.read_text())
    (config / "speechd.conf").write_text(
        'AudioOutputMethod "pulse"\n'
        'AddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"\n'
        "DefaultModule espeak-ng\n"
    )
    path = folder / "speechd.sock"
    env = env | _espeak_without_variants(folder)
    command = ["speech-dispatcher", "-s", "-t", "0", "-C", config, "-c", "unix_socket", "-S", path]
    with running([*command, "-P", folder / "speechd.pid", "-L", folder], env) as process:
        wait_until(lambda: _is_listening(path), "Speech Dispatcher did not start")
        yield process
    path.unlink(missing_ok=True)
