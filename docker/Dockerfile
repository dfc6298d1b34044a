# Build from the top of the repository: docker build --file docker/Dockerfile .
# Only this stage has the compilers that gensim needs.
FROM python:3.14-trixie AS build
ENV PATH=/opt/regwatch/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python -m venv /opt/regwatch
COPY constraints.txt ./
# PyPI's torch brings gigabytes of CUDA, so the CPU build goes in first.
RUN pip install --constraint constraints.txt --no-deps --index-url https://download.pytorch.org/whl/cpu torch
COPY pyproject.toml README.md ./
COPY classifier classifier
COPY regwatch regwatch
COPY templates templates
RUN pip install --constraint constraints.txt .
RUN PIP_CONSTRAINT=constraints.txt regwatch install-gensim

FROM python:3.14-slim-trixie
RUN useradd --uid 10001 --create-home regwatch && install --directory --owner regwatch --mode 700 /data
COPY --from=build /opt/regwatch /opt/regwatch
ENV PATH=/opt/regwatch/bin:$PATH REGWATCH_HOME=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
WORKDIR /data
EXPOSE 8000
CMD ["regwatch", "serve", "--host", "0.0.0.0"]
