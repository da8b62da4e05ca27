FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
# requirements.txt also pins the test tools. As constraints, it installs only what the bot needs.
RUN python -m venv /opt/bannerfall \
    && /opt/bannerfall/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home bannerfall \
    && install -d -o bannerfall -g bannerfall -m 700 /data
COPY --from=build /opt/bannerfall /opt/bannerfall
ENV PATH=/opt/bannerfall/bin:$PATH BANNERFALL_DB=/data/bannerfall.db
USER bannerfall
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=5m --timeout=20s CMD ["bannerfall", "health"]
CMD ["bannerfall"]
