FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/liarsdice
COPY . /src
RUN /opt/liarsdice/bin/pip install --no-cache-dir -c /src/constraints.txt /src

FROM python:3.11-slim-bookworm
# For backups. A later pg_restore sends settings that the Postgres of docker-compose.yml refuses.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-15 \
    && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --create-home liarsdice \
    && install -d -o liarsdice -g liarsdice -m 700 /data /backups
COPY --from=build /opt/liarsdice /opt/liarsdice
ENV PATH=/opt/liarsdice/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    LIARSDICE_DATA_DIR=/data \
    LIARSDICE_FIND_ADDRESS=off
USER 10001
WORKDIR /home/liarsdice
VOLUME /data
EXPOSE 8000
CMD ["liarsdice", "serve", "--host", "0.0.0.0", "--port", "8000"]
