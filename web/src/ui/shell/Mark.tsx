/** A front page in miniature. */
export function Mark() {
  return (
    <svg class="mark" viewBox="0 0 22 22" width="22" height="22" aria-hidden="true">
      <path class="head" d="M1 1h20v5H1z" />
      <path d="M1 9h9v2H1zm0 5h9v2H1zm0 5h9v2H1zM12 9h9v2h-9zm0 5h9v2h-9zm0 5h5v2h-5z" />
    </svg>
  );
}
