FROM python:3.11-slim-bookworm AS build
WORKDIR /build
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY renderers renderers
RUN python -m venv /opt/chalkyard \
    && /opt/chalkyard/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/chalkyard /opt/chalkyard
RUN useradd --uid 10001 --no-create-home --home-dir /data chalkyard \
    && install -d -o chalkyard -g chalkyard -m 700 /data
ENV PATH=/opt/chalkyard/bin:$PATH CHALKYARD_DB=/data/chalkyard.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["chalkyard", "status"]
ENTRYPOINT ["chalkyard"]
CMD ["run"]
