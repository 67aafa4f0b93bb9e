"""The process that forks.py asks for forks. It ends when the tests hang up."""

import gc
import json
import os
import runpy
import socket
import sys
import tempfile
from contextlib import suppress
from importlib import import_module

# Only what can be imported with no settings, since reading one would raise here.
LIBRARIES = """
    aiodns aiohttp argon2 celery.app.base celery.apps.beat celery.apps.worker celery.bin.celery
    dj_database_url django.contrib.admin django.contrib.admin.views.main
    django.contrib.auth.hashers django.contrib.postgres.fields django.core.mail
    django.core.management.commands.migrate django.core.serializers.json
    django.db.backends.postgresql.base django.db.backends.sqlite3.base django.db.migrations
    django.test django.views.generic django_stubs_ext httptools httpcore httpx jwcrypto.jwt
    kombu.transport.redis oauthlib.oauth2 oauthlib.openid openskill.models orjson
    platformdirs prometheus_client psycopg pydantic_settings py_vapid qrcode redis requests
    rest_framework.compat smtplib standardwebhooks uvicorn uvloop whitenoise.middleware yaml
"""


def next_order(tests):
    """Returns only in a fork, with its line to the tests and its three standard files."""
    while descriptors := socket.recv_fds(tests, 1, 4)[1]:
        if os.fork() == 0:
            tests.close()
            return socket.socket(fileno=descriptors[0]), descriptors[1:]
        for descriptor in descriptors:
            os.close(descriptor)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    os._exit(0)


def fork_and_report(line):
    """Returns only in a fork. Its parent stays behind to tell the tests how it ended."""
    if pid := os.fork():
        with suppress(OSError):
            line.sendall(b"%16d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    os.setsid()
    with line:
        line.sendall(b"%16d" % os.getpid())


def become(arguments, env, cwd):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    tempfile.tempdir = None
    flag, program, *rest = arguments
    sys.argv = [flag, *rest]
    gc.enable()
    if flag == "-m":
        runpy.run_module(program, run_name="__main__", alter_sys=True)
    else:
        exec(program, {"__name__": "__main__"})


if __name__ == "__main__":
    gc.disable()
    for library in LIBRARIES.split():
        import_module(library)
    gc.freeze()
    line, files = next_order(socket.socket(fileno=int(sys.argv[1])))
    with line.makefile() as reader:
        order = json.loads(reader.readline())
    for number, file in enumerate(files):
        os.dup2(file, number)
        os.close(file)
    fork_and_report(line)
    become(**order)
