"""The terminal game in Spanish and Chinese: what is read, and what may be typed."""

# ruff: noqa: RUF001

import httpx
import pytest

from liarsdice_client import Bid, Call, Client, Exact, Pass, Refused
from liarsdice_client.terminal import bids, language, layout, switch, typed, vocabulary
from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.processes import run_to_end
from tests.support.terminal import launch, piped, remembered, view_of

MOVES = {
    Bid(3, 5): [
        "3个5",
        "三个五",
        "３个５",
        "３　５",
        "３，５",
        "三個五点。",
        "Tres cincos",
        "tres quinas",
    ],
    Bid(2, 6, pure=True): ["两个六斋", "二个6，斋！", "dos sextas puras", "dos seises zhai"],
    Bid(12, 4): ["十二个4", "doce cuadras"],
    Bid(16, 3): ["dieciséis trenes", "DIECISEIS treses"],
    Bid(31, 2): ["三十一个二", "treinta y un tontos"],
    Bid(3, 1): ["3 ases", "apuesto tres unos", "三个幺", "三个一", "tres estrellas"],
    Bid(1, 1): ["un as", "一个星"],
    Bid(3, 5, direction="down"): ["tres quinas hacia abajo", "三个五逆"],
    Bid(4, 3, show=[3, 3]): ["四个三亮两个三", "四个三 亮 3、3", "4 3 mostrar dos trenes"],
    Call(): ["¡Dudo!", "开", "开！"],
    Exact(): ["calzo", "刚好"],
    Pass(): ["paso", "过"],
    None: ["十二", "二十一", "三个", "不开", "开始", "no dudo", "quinas", "三个五不斋"],
}


@pytest.fixture(params=language.codes())
def spoken(request):
    language.switch_to(request.param)
    yield request.param
    language.switch_to(language.ENGLISH)


def test_a_move_is_read_in_any_language_whichever_is_shown(spoken):
    meant = {text: move for move, texts in MOVES.items() for text in texts}
    assert {text: typed.move(text) for text in meant} == meant
    for text in ("四个五、三个六", "cuatro quinas o más y tres sextas"):
        assert typed.order(text) == {5: 4, 6: 3}


def test_every_bid_can_be_typed_as_it_is_shown(spoken, ann, bo):
    rules = view_of(Game(ann, bo)).rules
    said = {"en": ("3 fives", "2 sixes"), "es": ("tres quinas", "dos sextas")}
    said["zh-Hans"] = ("三个五", "两个六")
    if spoken in said:
        assert (bids.of_face(rules, 3, 5), bids.of_face(rules, 2, 6)) == said[spoken]
    for quantity in range(1, 51):
        for face in range(1, 7):
            assert typed.move(bids.of_face(rules, quantity, face)) == Bid(quantity, face)


def test_commands_and_options_are_read_in_any_language(spoken):
    commands = {
        "CERRAR SESION": ("sign out", ""),
        "partida rápida 3": ("quick", "3"),
        "decir ¡Qué Suerte!": ("say", "¡Qué Suerte!"),
        "说你好，Ann": ("say", "你好，Ann"),
        "退出登录": ("sign out", ""),
        "Sí": ("yes", ""),
        "dice": ("dice", ""),
        "ｈｅｌｐ": ("help", ""),
    }
    assert {text: vocabulary.command(text) for text in commands} == commands
    wanted = typed.Options(3, "hard", "dudo", "public", 600, clock={"bank_seconds": 300})
    for text in (
        "tres dificiles dudo pública 10 minutos reserva=5m",
        "３人，困难 dudo 公开十分钟 备用＝5分钟",
    ):
        assert typed.options(text, ["dudo"]) == wanted
    assert typed.names("Ann，李雷、 Zoë, ") == ["Ann", "李雷", "Zoë"]


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"LANG": "es_CL.UTF-8"}, "es"),
        ({"LANG": "es_CL", "LC_MESSAGES": "zh_CN.GBK"}, "zh-Hans"),
        ({"LANG": "es_CL", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "xx:zh:es"}, "zh-Hans"),
    ],
)
def test_the_system_s_language_is_found_as_gettext_finds_it(monkeypatch, settings, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert language.of_environment() == code


def test_a_language_is_named_by_its_code_or_in_any_language():
    names = ("espanol", "Spanish", "中文", "chino", "英语", "ZH", "klingon", "")
    assert [*map(switch.named, names)] == [
        "es",
        "es",
        *["zh-Hans"] * 2,
        "en",
        "zh-Hans",
        None,
        None,
    ]


def test_wide_characters_line_up_and_wrap():
    assert layout.columns([("李雷", "1"), ("Zoe\u0308", "2")]) == ["  李雷  1", "  Zoe\u0308   2"]
    assert layout.wrapped("一是万能，two words", 8) == ["一是万", "能，two", "words"]


def test_the_library_asks_for_a_language_and_gives_a_refusal_s_reasons():
    why = {"reason": "table_full", "values": {"seats": 2}, "error_reasons": {"seat": []}}

    def refuse(request):
        detail = request.headers["Accept-Language"]
        return httpx.Response(409, json={"code": "conflict", "detail": detail, **why})

    client = Client("dice.example", language="zh_Hans", transport=httpx.MockTransport(refuse))
    with pytest.raises(Refused, match="zh-Hans") as refusal:
        client.account()
    assert {name: getattr(refusal.value, name) for name in why} == why
    with pytest.raises(ValueError, match="not a language code"):
        client.language = "es\r\nX: y"


def test_a_choice_of_language_is_kept_on_the_account(url, tmp_path):
    friends = [Player.registered(url=url).username for _ in range(2)]
    lines = [
        "语言 中文",
        "注册",
        "李雷雷",
        PASSWORD,
        "新建 ３人",
        f"邀请{'、'.join(friends)}",
        "离座",
    ]
    shown = piped(url, tmp_path, *lines, "人机 简单", "十个六", "认输", "帮助", "idioma español")
    assert all(f"已邀请 {name}。" in shown for name in friends)
    assert "李雷雷 叫十个六。" in shown and "ningún hablante nativo" in shown
    assert ok(remembered(url, tmp_path).get("/me"))["language"] == "es"
    command, env = launch(url, tmp_path)
    plain = run_to_end(command, env=env | {"PYTHONIOENCODING": "ascii"}, cwd=tmp_path, cold=True)
    assert plain.returncode == 0 and "Eres ??? en" in plain.stdout
