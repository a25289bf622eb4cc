FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.8"
ENV UV_PROJECT_ENVIRONMENT=/opt/boxcars UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies come first, so that a change to the code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-default-groups --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-default-groups --extra postgres --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 boxcars && install -d -o boxcars -g boxcars -m 700 /data
COPY --from=build /opt/boxcars /opt/boxcars
ENV PATH=/opt/boxcars/bin:$PATH
USER 10001
# The default database is boxcars.db in the working directory.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["boxcars"]
CMD ["run"]
