FROM python:3.15.1-slim-bookworm AS build
WORKDIR /source
RUN python -m venv /opt/qorgan
COPY pyproject.toml requirements.lock README.md ./
COPY contracts contracts
COPY libs libs
COPY services services
RUN /opt/qorgan/bin/pip install --no-cache-dir --constraint requirements.lock . \
    && /opt/qorgan/bin/pip uninstall --yes pip

FROM python:3.15.1-slim-bookworm
RUN useradd --uid 10001 --create-home qorgan
COPY --from=build /opt/qorgan /opt/qorgan
ENV PATH=/opt/qorgan/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/qorgan
ENTRYPOINT ["qorgan"]
CMD ["--help"]
