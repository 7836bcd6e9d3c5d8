# Built from dist/, which `make image-context` fills. The base must be Debian or Ubuntu, and no older than the machine that compiled.
ARG BASE=debian:stable-slim
FROM ${BASE}

COPY reelwright.deb /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/reelwright.deb fonts-noto-core \
    && rm -rf /tmp/reelwright.deb /var/lib/apt/lists/* /etc/reelwright

COPY start.sh rehearse.sh /usr/share/reelwright/
COPY voices/ /usr/share/reelwright/cache/models/
RUN /usr/share/reelwright/rehearse.sh

# For `reelwright worker`, which Fly Machines run from this same image.
ENV REELWRIGHT_VOICE_FOLDER=/usr/share/reelwright/cache/models
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/usr/share/reelwright/start.sh"]
