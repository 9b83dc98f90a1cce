# The last stage is the program, for Windows and macOS. `workshop` can also build it, and is the dev container.
FROM debian:12 AS tools
COPY ci/packages ci/install-packages /source/ci/
RUN /source/ci/install-packages build package

FROM tools AS build
COPY . /source
RUN /source/ci/package --no-extension \
 && mkdir /opt/ruleproof \
 && tar --extract --file /source/build/ruleproof-*.tar.gz --strip-components=1 -C /opt/ruleproof

FROM tools AS workshop
RUN apt-get update -qq \
 && apt-get install -y -qq --no-install-recommends bash-completion ca-certificates less man-db sudo \
 && useradd --create-home --shell /bin/bash designer \
 && echo 'designer ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/designer
COPY --from=build /opt/ruleproof /opt/ruleproof
ENV PATH=/opt/ruleproof/bin:$PATH XDG_DATA_DIRS=/opt/ruleproof/share:/usr/local/share:/usr/share
USER designer

FROM debian:12-slim
COPY --from=build /opt/ruleproof /opt/ruleproof
ENV PATH=/opt/ruleproof/bin:$PATH
# The folder that is mounted here belongs to the host's user, whom git would not trust.
RUN printf '[safe]\n\tdirectory = /books\n' >/etc/gitconfig
WORKDIR /books
ENTRYPOINT ["ruleproof"]
CMD ["--help"]
