<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\Download;
use Fujin\Shuttle\Native\OptionException;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\HttpFoundation\BinaryFileResponse;
use Symfony\Component\HttpFoundation\File\UploadedFile;
use Symfony\Component\HttpFoundation\JsonResponse;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;

/** Between Symfony's requests and responses, and the plain values of php/Api/. */
final class Http
{
    public static function query(Request $request): Fields
    {
        return new Fields($request->query->all());
    }

    /** A form, or JSON, which Shopware has decoded. Values that came in another way must not get lost unnoticed. */
    public static function body(Request $request): Fields
    {
        $isJson = str_starts_with((string) $request->headers->get('Content-Type'), 'application/json');
        if (!$isJson && $request->request->count() === 0 && $request->getContent() !== '') {
            throw Refusal::invalid('Content-Type', 'application/json');
        }

        return new Fields($request->request->all() + $request->query->all());
    }

    public static function file(Request $request): UploadedFile
    {
        /** @var UploadedFile|array<array-key, mixed>|null $file */
        $file = $request->files->get('file');
        $limit = UploadedFile::getMaxFilesize();

        // Beyond `post_max_size`, PHP drops the whole form without a word.
        return $file instanceof UploadedFile && $file->isValid()
            ? $file
            : throw Refusal::invalid(
                'file',
                "a complete upload of at most {$limit} bytes; send a larger one in chunks",
            );
    }

    /** @param \Closure(): (array<string, mixed>|Download|null) $route */
    public static function answer(\Closure $route): Response
    {
        try {
            $answer = $route();
        } catch (Refusal $refusal) {
            return self::error($refusal->httpStatus, $refusal->kind, $refusal->getMessage(), $refusal->parameters);
        } catch (ShuttleException|OptionException $failure) {
            return self::error(Response::HTTP_BAD_REQUEST, 'FAILED', $failure->getMessage(), []);
        }

        return match (true) {
            $answer === null => new Response(status: Response::HTTP_NO_CONTENT),
            $answer instanceof Download => self::download($answer),
            default => self::json($answer, Response::HTTP_OK),
        };
    }

    private static function download(Download $download): Response
    {
        $headers = ['Content-Type' => $download->contentType(), 'Content-Disposition' => $download->disposition()];

        return $download->content !== null
            ? new Response($download->content, headers: $headers)
            : (new BinaryFileResponse(
                $download->file,
                headers: $headers,
                public: false,
            ))->deleteFileAfterSend($download->isTemporary);
    }

    /** @param array<string, string> $parameters */
    private static function error(int $status, string $kind, string $detail, array $parameters): Response
    {
        $error = [
            'status' => (string) $status,
            'code' => "FUJIN_SHUTTLE__{$kind}",
            'title' => Response::$statusTexts[$status] ?? '',
            'detail' => $detail,
            'meta' => ['parameters' => (object) $parameters],
        ];

        return self::json(['errors' => [$error]], $status);
    }

    /** @param array<string, mixed> $data */
    private static function json(array $data, int $status): Response
    {
        $flags = JsonResponse::DEFAULT_ENCODING_OPTIONS | JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE;

        return JsonResponse::fromJsonString(json_encode($data, $flags), $status);
    }
}
