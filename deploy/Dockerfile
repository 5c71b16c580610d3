# From the project's folder: docker build --file deploy/Dockerfile --tag stein-der-weisen .

FROM python:3.11-slim-bookworm AS build
WORKDIR /src
RUN python3 -m venv /opt/pbem
# Before the code, so that a change to it does not install the libraries again.
COPY requirements/run.txt requirements/
RUN /opt/pbem/bin/pip install --no-cache-dir --no-deps --requirement requirements/run.txt
COPY pyproject.toml README.md LICENSE ./
COPY pbem pbem
COPY templates templates
COPY worker worker
RUN /opt/pbem/bin/pip install --no-cache-dir --no-deps . && /opt/pbem/bin/pip check

FROM python:3.11-slim-bookworm
COPY --from=build /opt/pbem /opt/pbem
# A fixed number, so that a key or a folder on the host can be given to it.
USER 10001:10001
EXPOSE 8000 8025
ENTRYPOINT ["/opt/pbem/bin/pbem"]
CMD ["web", "--host", "0.0.0.0", "--port", "8000", "--processes", "2"]
